"""Rows on which a label was not recorded. They are never taken for negatives unless asked."""

from dataclasses import replace

import numpy as np

from scenthound.datasets.dataset import Dataset, Guess, Mask
from scenthound.datasets.draft import Draft
from scenthound.datasets.options import ImportOptions
from scenthound.datasets.report import Finding, Report, listing

# A search for every label gives up a label sooner than more than this share of its rows.
_LEAST_SHARE_OF_ROWS = 0.5


def settle_unlabelled(
    draft: Draft, options: ImportOptions, guesses: list[Guess], zeros_are_silence: bool
) -> None:
    """The target has no say, so that it can as well be named after the import."""
    labels = draft.labels
    several = len(labels.positives) > 1 and not labels.rated
    if options.unlabelled == "drop":
        draft.remove("dropped", {"Dropped, as unlabelled": ~_any(labels.positives)})
    elif options.unlabelled == "auto":
        if zeros_are_silence and several and len(labels.positives) > 2:
            has_any = _any(labels.positives)
            labels.known = {name: known & has_any for name, known in labels.known.items()}
        doubtful = {label for guess in guesses for label in guess.labels}
        if sure := {name: rows for name, rows in labels.known.items() if name not in doubtful}:
            useless = ~_any(sure) & ~_has_other_target(draft)
            draft.remove("dropped", {"Dropped, as unlabelled (no label is recorded)": useless})

    labels = draft.labels
    blank, complete = ~_any(labels.known), np.logical_and.reduce(list(labels.known.values()))
    if options.unlabelled == "keep":
        draft.tell("changed", "A label that is not recorded was counted as absent", ~complete)
        labels.known = {name: np.ones_like(known) for name, known in labels.known.items()}
    else:
        draft.tell("note", "Unlabelled, so used only to explain a number or a category", blank)
        text = "A label is not recorded, so searches for that label leave the row out"
        draft.tell("note", text, ~complete & ~blank)
    if several:
        negative = complete & ~_any(labels.positives)
        draft.tell("note", "Kept as negatives, having none of the labels", negative)


def _any(masks: dict[str, Mask]) -> Mask:
    return np.asarray(np.logical_or.reduce(list(masks.values())))


def _has_other_target(draft: Draft) -> Mask:
    """The rows with a number or a category that a search could be asked to explain."""
    rows = np.zeros(len(draft.row_numbers), dtype=np.bool_)
    for column in draft.columns.values():
        if column.role in ("descriptor", "ignored") and column.kind in ("numeric", "category"):
            rows |= column.present
    return rows


def fully_labelled(dataset: Dataset, target: str | None = None) -> tuple[Dataset, list[Finding]]:
    """For a search on several labels, which has one set of rows: those that record them all.

    Labels whose blanks would cost most of the rows are left out instead.
    """
    if not dataset.labels or not dataset.unrecorded:
        return dataset, []
    recorded = {label: dataset.recorded(label) for label in dataset.labels}
    first, *others = sorted(recorded, key=lambda label: (label != target, -recorded[label].sum()))
    rows, least = recorded[first], _LEAST_SHARE_OF_ROWS * recorded[first].sum()
    costly = []
    for label in others:
        if (both := rows & recorded[label]).sum() >= least:
            rows = both
        else:
            costly.append(label)
    report = Report()
    report.add("dropped", "Left out, as a label is not recorded", dataset.row_numbers[~rows])
    if costly:
        report.note(
            f"Not searched, as their blanks would cost most of the rows: {listing(costly)}. "
            "Name one as the target, or make an atlas"
        )
        labels = {name: has for name, has in dataset.labels.items() if name not in costly}
        dataset = replace(dataset, labels=labels)
    return dataset if rows.all() else dataset.take(rows), report.findings
