"""Make glibc's allocator return freed memory to the system. Other allocators are left alone."""

import ctypes
import platform

_M_MMAP_THRESHOLD, _M_ARENA_MAX = -3, -8
"""Parameter numbers from <malloc.h>."""
MMAP_THRESHOLD_BYTES = 4 * 2**20
MAX_ARENA_COUNT = 2


def configure_allocator() -> None:
    """By default each thread's arena keeps freed blocks of up to 32 MB, such as uploads."""
    if glibc := _load_glibc():
        glibc.mallopt(_M_MMAP_THRESHOLD, MMAP_THRESHOLD_BYTES)
        glibc.mallopt(_M_ARENA_MAX, MAX_ARENA_COUNT)


def release_free_memory() -> None:
    """Release the free pages between live blocks, which `free` keeps."""
    if glibc := _load_glibc():
        glibc.malloc_trim(0)


def _load_glibc() -> ctypes.CDLL | None:
    return ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
