"""The Python API: the analyses, with the command line's options as keywords."""

from collections.abc import Mapping
from os import PathLike
from typing import Any

from scenthound.analysis import combine as combining
from scenthound.analysis import mine as mining
from scenthound.analysis.apply import Applied, Data, apply_rules
from scenthound.analysis.atlas import mapping
from scenthound.analysis.atlas.result import Atlas
from scenthound.analysis.batch import Batch
from scenthound.analysis.combine import Combination
from scenthound.analysis.mine import Result
from scenthound.analysis.rule_file import RuleFile
from scenthound.analysis.rules import Rule
from scenthound.analysis.settings import Settings
from scenthound.analysis.validation import transfer as transferring
from scenthound.analysis.validation.sealing import Seal, SealOptions
from scenthound.analysis.validation.trial import Trial
from scenthound.datasets.dataset import Dataset
from scenthound.datasets.load import load
from scenthound.datasets.options import ImportOptions
from scenthound.errors import InputError
from scenthound.options import parse_options

__all__ = [
    "Dataset",
    "InputError",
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

Rules = Result | Combination | dict[str, Any] | str | PathLike[str]


def _prepare(data: Data, options: dict[str, Any]) -> tuple[Dataset, Settings]:
    """Gives each option to the loader, the search or both, as the command line does."""
    options = {name: value for name, value in options.items() if value is not None}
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


def combine(
    data: Data, max_rules: int = 3, *, scheduler: str | None = None, **options: Any
) -> Combination:
    """A few rules that together explain a label, as in `combine(data, target="musk")`."""
    return combining.combine(*_prepare(data, options), max_rules, batch=Batch(scheduler))


def atlas(
    data: Data,
    min_positives: int = 20,
    max_rules: int = 3,
    *,
    scheduler: str | None = None,
    **options: Any,
) -> Atlas:
    """What `combine` gives, for every label with enough positives."""
    return mapping.atlas(*_prepare(data, options), min_positives, max_rules, Batch(scheduler))


def _rule_file(rules: Rules) -> RuleFile:
    if isinstance(rules, str | PathLike):
        return RuleFile.open(rules)
    return RuleFile.read(rules.to_json() if isinstance(rules, Result | Combination) else rules)


def apply(rules: Rules, data: Data, **options: Any) -> Applied:
    """Says which rules fire for each row. `rules` is a result, its JSON, or a file of that."""
    return apply_rules(_rule_file(rules), data, options)


def transfer(
    rules: Rules,
    data: Data,
    mined_on: Data,
    label_map: Mapping[str, str] | None = None,
    **options: Any,
) -> Trial:
    """Scores rules on the rows of `data` that `mined_on` does not have."""
    file = _rule_file(rules)
    other, known = transferring.read_both(file, data, mined_on, options)
    return transferring.transfer(file, other, [known], label_map or {})


def seal(data: Data, **options: Any) -> Seal:
    """Sets a test set aside. The keywords are `share`, `folds_by` and `seed`."""
    return Seal(_prepare(data, {})[0], parse_options(SealOptions, options))
