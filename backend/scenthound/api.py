"""The Python API: the analyses, with the command line's options as keywords."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

from scenthound.analysis import mine as mining
from scenthound.analysis.batch import Batch
from scenthound.analysis.mine import Result
from scenthound.analysis.rules import Rule
from scenthound.analysis.settings import Settings
from scenthound.datasets.dataset import Dataset
from scenthound.datasets.load import Location, load
from scenthound.datasets.options import ImportOptions
from scenthound.errors import InputError
from scenthound.options import parse_options

if TYPE_CHECKING:
    import pandas as pd

__all__ = ["Dataset", "InputError", "Result", "Rule", "load", "mine"]

Data: TypeAlias = "Dataset | Location | Sequence[Location] | pd.DataFrame"


def _prepare(data: Data, options: dict[str, Any]) -> tuple[Dataset, Settings]:
    """Gives each option to the loader, the search or both, as the command line does."""
    reading = {name: options[name] for name in options if name in ImportOptions.model_fields}
    only_reading = reading.keys() - Settings.model_fields.keys()
    settings = parse_options(Settings, {n: options[n] for n in options if n not in only_reading})
    if not isinstance(data, Dataset):
        return load(data, **reading), settings
    if only_reading:
        raise InputError(f"This data is already loaded: give {min(only_reading)} to load().")
    return data, settings


def mine(data: Data, *, scheduler: str | None = None, **options: Any) -> Result:
    """Search for rules, as in `mine(data, target="musk", max_conditions=2)`.

    `data` is a loaded dataset, or anything that `load` takes; then `load`'s options apply too.
    """
    return mining.mine(*_prepare(data, options), batch=Batch(scheduler))
