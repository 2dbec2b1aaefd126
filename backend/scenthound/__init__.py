"""Expert-guided subgroup discovery: `load` a table, then `mine` it for rules."""

import importlib
from typing import TYPE_CHECKING

__all__ = [
    "Dataset",
    "InputError",
    "Interrupted",
    "Result",
    "Rule",
    "apply",
    "atlas",
    "combine",
    "load",
    "mine",
    "seal",
    "transfer",
]

# The names load on first use, because the command line's help cannot wait for numpy and pandas.
if TYPE_CHECKING:
    __version__: str

    from scenthound.api import (
        Dataset,
        InputError,
        Interrupted,
        Result,
        Rule,
        apply,
        atlas,
        combine,
        load,
        mine,
        seal,
        transfer,
    )
else:

    def __getattr__(name: str) -> object:
        if name == "__version__":
            return importlib.import_module("importlib.metadata").version("scenthound")
        if name not in __all__:
            raise AttributeError(f"module 'scenthound' has no attribute {name!r}")
        return getattr(importlib.import_module("scenthound.api"), name)

    def __dir__() -> list[str]:
        return __all__
