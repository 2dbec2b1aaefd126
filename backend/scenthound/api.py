"""The Python API: the analyses, with the command line's options as keywords."""

from os import PathLike
from typing import Any

from scenthound.analysis import combine as combining
from scenthound.analysis import mine as mining
from scenthound.analysis.apply import Applied, Data, apply_rules
from scenthound.analysis.batch import Batch
from scenthound.analysis.combine import Combination
from scenthound.analysis.mine import Result
from scenthound.analysis.rule_file import RuleFile
from scenthound.analysis.rules import Rule
from scenthound.analysis.settings import Settings
from scenthound.datasets.dataset import Dataset
from scenthound.datasets.load import load
from scenthound.datasets.options import ImportOptions
from scenthound.errors import InputError
from scenthound.options import parse_options

__all__ = ["Dataset", "InputError", "Result", "Rule", "apply", "combine", "load", "mine"]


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


def combine(data: Data, max_rules: int = 3, **options: Any) -> Combination:
    """A few rules that together explain a label, as in `combine(data, target="musk")`."""
    return combining.combine(*_prepare(data, options), max_rules)


def apply(
    rules: Result | Combination | dict[str, Any] | str | PathLike[str], data: Data, **options: Any
) -> Applied:
    """Says which rules fire for each row. `rules` is a result, its JSON, or a file of that."""
    if isinstance(rules, str | PathLike):
        return apply_rules(RuleFile.open(rules), data, options)
    document = rules.to_json() if isinstance(rules, Result | Combination) else rules
    return apply_rules(RuleFile.read(document), data, options)
