"""Tests rules on another dataset, without the molecules that they have already seen."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from scenthound.analysis.apply import Data, read_for
from scenthound.analysis.rule_file import RuleFile
from scenthound.analysis.rules import Rule
from scenthound.analysis.validation.groups import equal_rows, identities
from scenthound.analysis.validation.trial import Trial, try_rules
from scenthound.datasets.dataset import Column, Dataset, Mask
from scenthound.datasets.labels.words import near_spellings
from scenthound.datasets.load import load
from scenthound.datasets.spelling import fold
from scenthound.datasets.targets import find_target
from scenthound.errors import InputError, unknown_name


def read_both(
    file: RuleFile,
    other: Data,
    mined_on: Data,
    options: Mapping[str, object],
    mined_sheet: str | None = None,
) -> tuple[Dataset, Dataset]:
    """`options` are those of `load`, for `other`. Of the mined data, every row is kept."""
    if not isinstance(other, Dataset):
        other = load(other, **file.import_options(options))
    if not isinstance(mined_on, Dataset):
        mined_on = load(mined_on, **file.import_options({"keep_rows": True, "sheet": mined_sheet}))
    _check_is_the_mined_data(file, mined_on)
    return other, mined_on


def _check_is_the_mined_data(file: RuleFile, dataset: Dataset) -> None:
    """With a wrong file or sheet the shared rows would stay in, and flatter the scores."""
    try:
        dataset = read_for(file, dataset, {})
        for rule in file.rules:
            if (covered := int(rule.matches(dataset).sum())) < rule.support:
                raise InputError(f"“{rule.text}” covered {rule.support} rows, and here {covered}.")
    except InputError as why:
        raise InputError(f"The rules were not mined on “{dataset.name}”. {why}") from None


def transfer(
    file: RuleFile, other: Dataset, known: Sequence[Dataset], label_map: Mapping[str, str]
) -> Trial:
    """Rows that `other` shares with any `known` dataset are left out."""
    other = read_for(file, other, {})
    names, notes = _label_names(file.rules, other, label_map)
    rules = [
        Rule(**rule.model_dump(exclude={"labels"}), labels=tuple(names[n] for n in rule.labels))
        for rule in file.rules
        if set(rule.labels) <= names.keys()
    ]
    shared = np.any([shared_rows(other, each) for each in known], axis=0)
    if shared.all():
        raise InputError(f"Every row of “{other.name}” is in the mined data too: none is new.")
    by_structure = all(each.structures for each in (other, *known))
    how = "by structure, stereochemistry aside" if by_structure else "by name or equal descriptors"
    left_out = (
        f"Left out, as the mined data has them too ({how}): "
        f"{int(shared.sum()):,} of {other.rows:,} rows."
    )
    return replace(try_rules(rules, other.take(~shared)), notes=(left_out, *notes))


def shared_rows(other: Dataset, known: Dataset) -> Mask:
    """By structure where both rows have one; otherwise by name, or by equal descriptors."""
    ours, theirs = (identities(each, across_imports=True) for each in (other, known))
    molecules = set(theirs) - {""}
    shared = np.array([each in molecules for each in ours], dtype=np.bool_)
    bare, known_bare = (np.array([not each for each in keys]) for keys in (ours, theirs))
    if bare.any() or known_bare.any():
        for keys in _other_keys(other, known):
            own, rest = keys[: other.rows], keys[other.rows :]
            shared |= np.isin(own, rest[known_bare]) | (bare & np.isin(own, rest))
    return shared


def _other_keys(other: Dataset, known: Dataset) -> list[np.ndarray]:
    """Each for the rows of both datasets in turn."""
    both, common = (other, known), {column.name for column in known.columns}
    columns = (
        _end_to_end(column, known.column(column.name))
        for column in other.descriptors
        if column.name in common
    )
    keys = [np.array(equal_rows(columns, other.rows + known.rows))]
    if other.name_column and known.name_column:
        names = [fold(text) for each in both for text in each.column(each.name_column).texts()]
        # Serial numbers and blanks identify nothing across files.
        named = (name if any(map(str.isalpha, name)) else f"#{at}" for at, name in enumerate(names))
        keys.append(np.array(list(named)))
    return keys


def _end_to_end(one: Column, other: Column) -> np.ndarray:
    if one.kind == other.kind == "numeric":
        return np.concatenate([one.values, other.values])
    return np.array(one.texts() + other.texts())


def _label_names(
    rules: Sequence[Rule], other: Dataset, given: Mapping[str, str]
) -> tuple[dict[str, str], list[str]]:
    """What `other` calls each of the rules' labels, and notes on those that differ or lack."""
    labels = list(dict.fromkeys(label for rule in rules for label in rule.labels))
    for label in given.keys() - labels:
        raise unknown_name("label of the rules", label, labels)
    names = {label: find_target(other, name).name for label, name in given.items()}
    notes, lacking = [], []
    for label in (each for each in labels if each not in given):
        try:
            names[label] = find_target(other, label).name
        except InputError:
            pairs = near_spellings(dict.fromkeys([label, *other.labels], 0))
            near = [name for pair in pairs if label in pair for name in pair if name != label]
            if len(near) == 1:
                names[label] = near[0]
            else:
                choices = f" (it may be {' or '.join(near)})" if near else ""
                lacking.append(f"“{label}”{choices}")
    notes += [f"“{a}” is “{b}” there." for a, b in names.items() if a != b]
    if lacking:
        notes.append(
            f"“{other.name}” has no label {', '.join(lacking)}: map it to one that it has."
        )
    if not any(set(rule.labels) <= names.keys() for rule in rules):
        raise InputError(notes[-1])
    return names, notes
