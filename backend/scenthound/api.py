"""The Python API: the analyses, with the command line's options as keywords."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from functools import wraps
from os import PathLike
from typing import Any, ParamSpec, TypeVar

from pydantic import BaseModel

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
from scenthound.datasets import load as loading
from scenthound.datasets.dataset import Dataset
from scenthound.datasets.options import ImportOptions
from scenthound.errors import InputError
from scenthound.interrupts import Interrupted, polite_interrupt
from scenthound.options import parse_options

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

Rules = Result | Combination | Atlas | Rule | Sequence[Rule] | dict[str, Any] | str | PathLike[str]
Given = ParamSpec("Given")
Found = TypeVar("Found")


def _public(
    keywords: type[BaseModel],
) -> Callable[[Callable[Given, Found]], Callable[Given, Found]]:
    """Lists the keywords in the help, and ends the traceback of bad input at the user's line."""

    def decorate(function: Callable[Given, Found]) -> Callable[Given, Found]:
        @wraps(function)
        def public(*args: Given.args, **kwargs: Given.kwargs) -> Found:
            __tracebackhide__ = True
            try:
                return function(*args, **kwargs)
            except (InputError, Interrupted) as error:
                raise error.with_traceback(None) from None

        listed = (f"  {name}: {field.description}" for name, field in keywords.model_fields.items())
        public.__doc__ = "\n".join([inspect.getdoc(function) or "", "", "Keywords:", *listed])
        return public

    return decorate


def _prepare(data: Data, options: dict[str, Any]) -> tuple[Dataset, Settings]:
    """Gives each option to the loader, the search or both, as the command line does."""
    options = {name: value for name, value in options.items() if value is not None}
    reading = {name: options[name] for name in options if name in ImportOptions.model_fields}
    only_reading = reading.keys() - Settings.model_fields.keys()
    settings = parse_options(Settings, {n: options[n] for n in options if n not in only_reading})
    if not isinstance(data, Dataset):
        return loading.load(data, **reading), settings
    if only_reading:
        raise InputError(f"This data is already loaded: give {min(only_reading)} to load().")
    return data, settings


def _interruptible(
    scheduler: str | None, work: Callable[[Callable[[], bool], Batch], Found]
) -> Found:
    """An interrupt still ends the caller's loop or script, but it carries the best so far."""
    with polite_interrupt() as interrupted:
        found = work(interrupted.is_set, Batch(scheduler, lambda *_: interrupted.is_set()))
    if interrupted.is_set():
        raise Interrupted(found)
    return found


load = _public(ImportOptions)(loading.load)


@_public(Settings)
def mine(
    data: Data, target: str | None = None, *, scheduler: str | None = None, **options: Any
) -> Result:
    """Searches for rules, as in `mine(data, target="musk", max_conditions=2)`.

    `data` is a loaded dataset, or anything that `load` takes; then `load`'s keywords apply too.
    """
    dataset, settings = _prepare(data, options | {"target": target})
    return _interruptible(
        scheduler, lambda stop, batch: mining.mine(dataset, settings, lambda _: stop(), batch=batch)
    )


@_public(Settings)
def combine(
    data: Data,
    target: str | None = None,
    *,
    max_rules: int = 3,
    scheduler: str | None = None,
    **options: Any,
) -> Combination:
    """A few rules that together explain a label, as in `combine(data, target="musk")`."""
    dataset, settings = _prepare(data, options | {"target": target})
    return _interruptible(
        scheduler, lambda stop, batch: combining.combine(dataset, settings, max_rules, stop, batch)
    )


@_public(Settings)
def atlas(
    data: Data,
    *,
    min_positives: int = 20,
    max_rules: int = 3,
    scheduler: str | None = None,
    **options: Any,
) -> Atlas:
    """What `combine` gives, for every label with enough positives."""
    dataset, settings = _prepare(data, options)
    return _interruptible(
        scheduler,
        lambda _, batch: mapping.atlas(dataset, settings, min_positives, max_rules, batch),
    )


def _rule_file(rules: Rules) -> RuleFile:
    if isinstance(rules, str | PathLike):
        return RuleFile.open(rules)
    if isinstance(rules, Result | Combination | Atlas):
        return RuleFile.read(rules.to_json())
    if isinstance(rules, dict):
        return RuleFile.read(rules)
    return RuleFile.read({"rules": [rules] if isinstance(rules, Rule) else rules})


@_public(ImportOptions)
def apply(rules: Rules, data: Data, **options: Any) -> Applied:
    """Says which rules fire for each row. `rules` is a result, some rules, or a saved JSON file."""
    return apply_rules(_rule_file(rules), data, options)


@_public(ImportOptions)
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


@_public(SealOptions)
def seal(data: Data, **options: Any) -> Seal:
    """Sets a test set aside. Work on its `data`, and then `open` it with your rules."""
    return Seal(_prepare(data, {})[0], parse_options(SealOptions, options))
