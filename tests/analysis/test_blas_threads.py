import numpy  # noqa: F401 (loads the BLAS library)
from threadpoolctl import threadpool_info, threadpool_limits

from paragone.analysis.blas_threads import use_single_blas_thread


def get_numpy_thread_count():
    pools = (pool for pool in threadpool_info() if pool["user_api"] == "blas")
    return min(pool["num_threads"] for pool in pools)


def test_limit_holds_until_the_last_of_overlapping_users_exits():
    with threadpool_limits(2, user_api="blas"):
        first, second = use_single_blas_thread(), use_single_blas_thread()
        first.__enter__()
        second.__enter__()
        first.__exit__(None, None, None)
        assert get_numpy_thread_count() == 1
        second.__exit__(None, None, None)
        assert get_numpy_thread_count() == 2
