"""How the search kernels are compiled. Importing this imports numba, which takes a while."""

import hashlib
import os
import tempfile
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import platformdirs
from numba.cpython.unsafe.numbers import trailing_zeros

Function = TypeVar("Function", bound=Callable[..., Any])

#: The place of an integer's lowest set bit, as one instruction. For compiled code only.
lowest_bit = cast(Callable[[int], int], trailing_zeros)

# numba's type stubs leave out some of its options and settings.
_njit: Any = numba.njit
_config: Any = numba.config
_INTERNAL = {"error_model": "numpy", "no_cpython_wrapper": True, "no_cfunc_wrapper": True}


def kernel(function: Function) -> Function:
    """Compile a function that Python calls. It releases the GIL and is cached on disk."""
    configured = _config.CACHE_LOCATOR_CLASSES
    _config.CACHE_LOCATOR_CLASSES = f"{__name__}.CacheLocator,InTreeCacheLocator"
    try:
        return cast(Function, _njit(function, nogil=True, cache=True, error_model="numpy"))
    finally:
        _config.CACHE_LOCATOR_CLASSES = configured


def routine(function: Function) -> Function:
    """Compile a function that only other compiled functions call; it is cached as part of them."""
    return cast(Function, _njit(function, **_INTERNAL))


def inlined(function: Function) -> Function:
    """A `routine` for inner loops: it is always inlined, and counts no references to arrays.

    It therefore cannot create an array.
    """
    return cast(Function, _njit(function, _nrt=False, forceinline=True, **_INTERNAL))


class CacheLocator:
    """Tells numba where a kernel is cached. Every copy of the same source shares that place."""

    def __init__(self, function: Callable[..., Any], file: str) -> None:
        self._py_file, self._line = file, function.__code__.co_firstlineno

    @classmethod
    def from_function(cls, function: Callable[..., Any], file: str) -> "CacheLocator | None":
        """None if that place cannot be written to."""
        locator = cls(function, file)
        with suppress(OSError):
            locator.ensure_cache_path()
            return locator
        return None

    def ensure_cache_path(self) -> None:
        Path(self.get_cache_path()).mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=self.get_cache_path()).close()

    def get_cache_path(self) -> str:
        return str(_cache_folder(Path(self._py_file).parent))

    def get_source_stamp(self) -> str:
        return _cache_folder(Path(self._py_file).parent).name

    def get_disambiguator(self) -> str:
        return str(self._line)


@cache
def _cache_folder(package: Path) -> Path:
    """A folder of the user's, since an installed package may be read-only.

    numba notices a change only in a kernel's own file, not in the files of what it calls, so the
    folder is named after all the source in the kernel's own folder.
    """
    source = hashlib.sha256(numba.__version__.encode() + Path(__file__).read_bytes())
    for file in sorted(package.glob("*.py")):
        source.update(file.read_bytes())
    root = os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir("spider-arena")
    return Path(root) / f"{package.name}-{source.hexdigest()[:16]}"
