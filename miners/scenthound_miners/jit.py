"""How the kernels are compiled and cached.

Kernels are serial, release the GIL and allocate nothing: without numba's reference counting they
compile and run faster, so every array they write is handed to them.
"""

import hashlib
import os
import re
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import caching, registry, types

Function = TypeVar("Function", bound=Callable[..., Any])

_PACKAGE = Path(__file__).parent
_OPTIONS = {"nopython": True, "_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


@cache
def _sources_key(module: Path) -> str:
    """A hash of a module and of all that it imports from this package.

    numba's own key misses a change in a callee in another file.
    """
    source = module.read_text(encoding="utf-8")
    imported = re.findall(r"^from scenthound_miners\.([\w.]+) import", source, re.MULTILINE)
    keys = [_sources_key(_PACKAGE / f"{name.replace('.', '/')}.py") for name in imported]
    return hashlib.sha256("".join([source, *keys]).encode()).hexdigest()[:16]


class _Locator(caching.UserWideCacheLocator):  # type: ignore[misc]
    def get_cache_path(self) -> str:
        user_folder = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
        folder = Path(os.environ.get("SCENTHOUND_CACHE") or user_folder / "scenthound")
        return str(folder / _sources_key(Path(self._py_file)))


class _CacheImpl(caching.CompileResultCacheImpl):  # type: ignore[misc]
    _locator_classes = (_Locator,)


class _Cache(caching.FunctionCache):  # type: ignore[misc]
    _impl_class = _CacheImpl

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        # numba's own first imports all that compiling needs, which takes a quarter of a warm run.
        with self._guard_against_spurious_io_errors():
            return self._load_overload(sig, target_context)


class _Routine(registry.CPUDispatcher):  # type: ignore[misc]
    def __call__(self, *args: Any) -> Any:
        return self.py_func(*args)

    def get_call_template(self, args: Any, kws: Any) -> Any:
        # Otherwise each constant argument compiles the function once more.
        return super().get_call_template([types.unliteral(arg) for arg in args], kws)


def kernel(function: Function) -> Function:
    """An entry point that Python calls. It is compiled once and cached, where that can be done."""
    if numba.config.DISABLE_JIT:
        return function
    compiled = registry.CPUDispatcher(function, targetoptions={**_OPTIONS, "nogil": True})
    if _Locator.from_function(function, function.__code__.co_filename):
        compiled._cache = _Cache(function)
    return cast(Function, compiled)


def routine(function: Function) -> Function:
    """A part of kernels. Called from Python it runs as plain Python, and compiles nothing."""
    if numba.config.DISABLE_JIT:
        return function
    options = {**_OPTIONS, "no_cpython_wrapper": True}
    return cast(Function, _Routine(function, targetoptions=options))
