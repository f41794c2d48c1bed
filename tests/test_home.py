from concurrent.futures import ThreadPoolExecutor, wait

from paragone.home import Home, acquire_write_lock, get_background_lock


def test_writer_waits_for_a_background_write_instead_of_failing(tmp_path):
    home, events = Home.create(tmp_path / "home"), []

    def write():
        with acquire_write_lock(home):
            events.append("foreground")

    with ThreadPoolExecutor(1) as pool:
        with get_background_lock(home), acquire_write_lock(home):
            future = pool.submit(write)
            wait([future], timeout=0.3)
            events.append("background")
        future.result()
    assert events == ["background", "foreground"]
