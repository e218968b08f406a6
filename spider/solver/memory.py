"""The searches' buffers."""

import mmap
from contextlib import suppress
from typing import Any, Final

import numpy as np
from numpy.typing import DTypeLike, NDArray

MEGABYTE: Final = 1 << 20


def zeroed(count: int, kind: DTypeLike) -> NDArray[Any]:
    """An array of zeros. A large one goes back to the system the moment it is dropped.

    malloc would keep tens of megabytes of them for each thread that ever met a hard deal.
    """
    size = count * np.dtype(kind).itemsize
    if size < MEGABYTE:
        return np.zeros(count, kind)
    pages = mmap.mmap(-1, size, access=mmap.ACCESS_COPY)
    with suppress(AttributeError, OSError):  # only Linux has huge pages, and not always
        pages.madvise(mmap.MADV_HUGEPAGE)
    return np.frombuffer(pages, kind)
