"""What happens to rows with structures: unusable ones, mixtures, repeats, and descriptors."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from scenthound.datasets import limits, names
from scenthound.datasets.chemistry.descriptors import DESCRIPTOR_SET, describe_structures
from scenthound.datasets.chemistry.structures import Structure, parse_structures, read_molecule
from scenthound.datasets.dataset import Column, Mask
from scenthound.datasets.draft import Draft
from scenthound.datasets.labels.build import rating_threshold
from scenthound.datasets.numbers import is_no_value
from scenthound.datasets.options import ImportOptions
from scenthound.datasets.spelling import unused_name
from scenthound.datasets.targets import target_column

_BATCH = 500


def count_readable(smiles: list[str]) -> int:
    return sum(bool(structure.smiles) for structure in parse_structures(smiles))


def add_molecules(draft: Draft, column: Column, options: ImportOptions) -> str:
    """Settles the rows, adds the computed descriptors, and returns the name of their set."""
    limits.check(f"Column “{column.name}”", len(column.values), limits.MAX_MOLECULES, "molecules")
    structures: list[Structure] = []
    texts = ["" if is_no_value(text) else text for text in column.values]
    for start in range(0, len(texts), _BATCH):
        draft.report.progress("Reading structures", start / len(texts))
        structures += parse_structures(texts[start : start + _BATCH])
    faults = _faults(draft, structures, options)
    usable = ~np.logical_or.reduce(list(faults.values()))
    structures = [each if ok else Structure() for each, ok in zip(structures, usable, strict=True)]
    smiles = np.array([each.smiles for each in structures], dtype=object)
    draft.columns[column.name] = replace(column, values=smiles)

    has_others = any(each.present.any() for each in draft.with_role("descriptor"))
    if (
        options.keep_rows
        or options.no_structure == "keep"
        or (options.no_structure == "auto" and has_others)
    ):
        for fault, rows in faults.items():
            draft.tell("changed", f"Kept without computed descriptors, {fault}", rows)
    else:
        kept = draft.remove(
            "dropped", {f"Dropped, {fault}": rows for fault, rows in faults.items()}
        )
        structures = [structures[row] for row in kept]
    _settle_repeats(draft, [each.identity for each in structures], options)
    _add_descriptors(draft, draft.columns[column.name], options)
    return DESCRIPTOR_SET


def _faults(draft: Draft, structures: list[Structure], options: ImportOptions) -> dict[str, Mask]:
    """The rows without a usable structure, by cause. Mixtures are replaced in place, if asked."""
    problems = np.array([each.problem for each in structures], dtype=object)
    fragments = np.array([each.fragments for each in structures])
    faults = {"as the structure is missing": (fragments == 0) & (problems == "")}
    for problem in sorted(set(problems) - {""}):
        faults[f"as the structure is bad ({problem})"] = problems == problem
    mixed = fragments > 1
    if options.mixtures == "auto":
        faults["as a salt or mixture"] = mixed
    elif options.mixtures == "whole":
        draft.tell("note", "Salts and mixtures were described with all their fragments", mixed)
    else:
        draft.tell("changed", "Salts and mixtures were reduced to their largest fragment", mixed)
        for row in np.flatnonzero(mixed):
            parts = structures[row].smiles.split(".")
            largest = max(parts, key=lambda part: read_molecule(part).GetNumHeavyAtoms())
            structures[row] = parse_structures([largest])[0]
    return faults


def _settle_repeats(draft: Draft, identities: list[str], options: ImportOptions) -> None:
    _, firsts, molecule = np.unique(identities, return_index=True, return_inverse=True)
    rows = np.arange(len(identities))
    first_of = np.where(np.array(identities) == "", rows, firsts[molecule])
    apart = np.isin(first_of, first_of[_differs_from(draft, first_of)])
    draft.tell("note", "Kept apart, as different measurements of one molecule", apart)
    first_of[apart] = rows[apart]
    later = first_of != rows
    if not later.any():
        return
    if options.keep_rows or options.repeats == "keep":
        draft.tell("note", "Kept, although the same molecule is in an earlier row", later)
    elif options.repeats == "first":
        draft.remove("dropped", {"Dropped, as the same molecule is in an earlier row": later})
    else:
        _pool_labels(draft, first_of, options.threshold)
        receiving = np.isin(rows, first_of[later])
        draft.tell("changed", "Took in the labels of later rows of the same molecule", receiving)
        text = "Merged into the first row of the same molecule, stereochemistry aside"
        draft.remove("merged", {text: later})


def _differs_from(draft: Draft, first_of: NDArray[np.intp]) -> Mask:
    """In a descriptor such as the dose, or in who said yes or no. Ratings can be averaged."""
    people = [] if draft.labels.rated else list(filter(names.is_person, draft.columns))
    differs = np.zeros(len(first_of), dtype=np.bool_)
    for column in [*draft.with_role("descriptor"), *(draft.columns[name] for name in people)]:
        present = column.present
        differs |= (column.values != column.values[first_of]) & (present | present[first_of])
    return differs


def _pool_labels(draft: Draft, first_of: NDArray[np.intp], threshold: float | None) -> None:
    """Gives each first row its group's mean ratings, and any other label that the group has."""
    labels, rows = draft.labels, len(first_of)
    for masks in (labels.positives, labels.known):
        for name, mask in masks.items():
            masks[name] = np.bincount(first_of, weights=mask, minlength=rows) > 0
    for column in draft.with_role("label"):
        if column.name in labels.rated:
            total = np.bincount(first_of, weights=np.nan_to_num(column.values), minlength=rows)
            count = np.bincount(first_of, weights=column.present, minlength=rows)
            means = total / np.where(count > 0, count, np.nan)
            averaged = draft.columns[column.name] = replace(column, values=means)
            if column.name in labels.positives:
                labels.positives[column.name] = means >= rating_threshold(averaged, threshold)
        elif column.name in labels.positives and column.kind == "numeric":
            values = np.where(labels.positives[column.name], 1.0, column.values)
            draft.columns[column.name] = replace(column, values=values)


def _add_descriptors(draft: Draft, structures: Column, options: ImportOptions) -> None:
    computed = describe_structures(
        structures.values,
        options.smarts,
        options.all_rdkit,
        lambda done, total: draft.report.progress("Computing descriptors", done / max(total, 1)),
    )
    explained, added = target_column(draft.columns, options.target), 0
    for column in computed:
        theirs = draft.columns.get(column.name)
        if theirs and (theirs.role == "label" or theirs.name == explained):
            draft.report.note(f"“{column.name}” was not computed: your column of that name is kept")
            continue
        if theirs:
            # Saved rules find computed descriptors by name, so the user's column gives way.
            name = unused_name(column.name + names.OWN_SUFFIX, draft.columns)
            renamed = {column.name: replace(theirs, name=name)}
            columns = [renamed.get(each.name, each) for each in draft.columns.values()]
            draft.columns = {each.name: each for each in columns}
            draft.report.note(f"“{column.name}” is computed; your own column is now “{name}”")
        draft.columns[column.name] = column
        added += 1
    draft.report.note(
        f"{added} descriptors were computed from the structures in “{structures.name}”"
    )
