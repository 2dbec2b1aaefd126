"""From one table of cells to a dataset: kinds, roles, labels, and which rows stay."""

from dataclasses import replace

import numpy as np

from scenthound.datasets import names
from scenthound.datasets.columns import type_columns
from scenthound.datasets.dataset import Column, Dataset, Role
from scenthound.datasets.draft import Draft
from scenthound.datasets.labels.build import build_labels
from scenthound.datasets.labels.choose import choose_label_columns
from scenthound.datasets.labels.copies import copies_of_labels
from scenthound.datasets.labels.flags import as_flags
from scenthound.datasets.labels.words import near_spellings
from scenthound.datasets.options import ImportOptions
from scenthound.datasets.report import Report, listing
from scenthound.datasets.spelling import find_name
from scenthound.datasets.table import Table
from scenthound.datasets.targets import find_target, target_column
from scenthound.datasets.unlabelled import settle_unlabelled
from scenthound.errors import InputError, unknown_name


def assemble(name: str, table: Table, options: ImportOptions, report: Report) -> Dataset:
    table = _with_choices(table, options)
    columns = type_columns(table, options, report)
    report.progress("Finding labels", 0)
    chosen, guesses = choose_label_columns(table, columns, options)
    columns |= {each: replace(columns[each], role="label") for each in chosen}
    labels = build_labels(table, [columns[each] for each in chosen], options, report)
    draft = Draft(columns, labels, table.row_numbers, report)
    guesses = [
        guess._replace(labels=tuple(n for each in guess.columns for n in labels.sources[each]))
        for guess in guesses
    ]
    confirmed = [name for name, role in table.roles.items() if role == "descriptor"]
    _set_aside_copies(draft, confirmed)
    if labels.positives and not options.keep_rows:
        settle_unlabelled(draft, options, guesses, table.zeros_are_silence)

    descriptor_set = ""
    if structures := [column for column in draft.columns.values() if column.kind == "structure"]:
        from scenthound.datasets.molecules import add_molecules

        descriptor_set = add_molecules(draft, structures[0], options)
        confirmed += [structures[0].name] if options.no_structure == "keep" else []
    elif (options.smarts or options.all_rdkit) and not options.keep_rows:
        raise InputError(f"{table.name} has no column of structures to compute descriptors from.")
    _merge_labels(draft, options.merge_labels)
    _apply_late_choices(draft, options)
    _explain_roles(draft, options)
    dataset = Dataset(
        name,
        tuple(draft.columns.values()),
        draft.labels.positives,
        draft.row_numbers,
        descriptor_set=descriptor_set,
        name_column=_name_column(draft.with_role("identifier")),
        unrecorded={
            label: ~known for label, known in draft.labels.known.items() if not known.all()
        },
        guesses=tuple(guesses),
        confirmed=tuple(confirmed),
    )
    if options.target and not options.keep_rows:
        dataset, _, _, findings = find_target(dataset, options.target)
        report.findings += findings
    return replace(dataset, report=tuple(report.findings))


def _with_choices(table: Table, options: ImportOptions) -> Table:
    """The user's kinds and roles, over those of the format."""
    kinds, roles = dict(table.kinds), dict(table.roles)
    for name, kind in options.kinds.items():
        if found := _in_table(name, table):
            kinds.pop(found, None)  # Of several structure columns, the last named is used.
            kinds[found] = kind
    left_out: dict[str, Role] = dict.fromkeys(options.ignore, "ignored")
    for name, role in (options.roles | left_out).items():
        found = _in_table(name, table)
        # `ignore` keeps a column out of conditions, where a label never is.
        if found and not (name in options.ignore and roles.get(found) == "label"):
            roles[found] = role
        if found and options.roles.get(name) in ("ignored", "label") and names.is_structure(found):
            kinds[found] = "text"  # No descriptors are computed from it.
    return replace(table, kinds=kinds, roles=roles)


def _in_table(name: str, table: Table) -> str | None:
    return find_name(name, table.columns) or find_name(
        name.removesuffix(names.OWN_SUFFIX), table.columns
    )


def _merge_labels(draft: Draft, merges: dict[str, str]) -> None:
    for old, new in merges.items():
        for _ in merges:  # With a=b and b=c, a ends as c.
            new = merges.get(new, new)
        draft.tell("changed", f"Label “{old}” was counted as “{new}”", draft.labels.merge(old, new))


def _apply_late_choices(draft: Draft, options: ImportOptions) -> None:
    """Checks the names in the options, now that the computed columns exist too."""
    for name in [*options.kinds, *options.roles, *options.ignore]:
        found = find_name(name, draft.columns)
        if found is None and not options.keep_rows:
            raise unknown_name("column", name, draft.columns)
        left_out = name in options.ignore or options.roles.get(name) == "ignored"
        if found and left_out and draft.columns[found].definition:
            draft.set_aside([found])
    for column in draft.with_role("descriptor"):
        if column.kind in ("text", "structure"):
            raise InputError(
                f"“{column.name}” is {column.kind}, so it cannot be a descriptor. "
                "Make it a category first."
            )


def _set_aside_copies(draft: Draft, confirmed: list[str]) -> None:
    sources = [column.name for column in draft.with_role("label")]
    others = [column for column in draft.with_role("descriptor") if column.name not in confirmed]
    if copies := copies_of_labels(others, draft.labels.positives, sources):
        draft.set_aside(copies)
        draft.report.note(f"Set aside, as a label in another form: {listing(copies)}")


def _explain_roles(draft: Draft, options: ImportOptions) -> None:
    note = draft.report.note
    constant = [column for column in draft.with_role("descriptor") if _is_constant(column)]
    if constant and not options.keep_rows:
        draft.set_aside([column.name for column in constant])
        note(f"Set aside, as constant or empty: {listing(column.name for column in constant)}")
    identifiers = [each.name for each in draft.with_role("identifier") if each.kind != "structure"]
    if identifiers:
        note(f"Taken as identifiers, never used in a rule: {listing(identifiers)}")
    if prose := [column.name for column in draft.with_role("ignored") if column.kind == "text"]:
        note(f"Kept as text, never used in a rule: {listing(prose)}")
    target = target_column(draft.columns, options.target)
    own = [c for c in draft.with_role("descriptor") if not c.definition and c.name != target]
    if flags := [column.name for column in own if as_flags(column) is not None]:
        note(f"Two-valued columns kept as descriptors, not labels: {listing(flags)}")
    counts = {name: int(mask.sum()) for name, mask in draft.labels.positives.items()}
    if near := near_spellings(counts):
        pairs = listing(f"{rare}={common}" for rare, common in near)
        note(f"Some labels are spelt nearly alike, and could be merged (--merge-labels): {pairs}")
    if options.keep_rows:
        return
    numbers = [column.name for column in own if column.kind == "numeric"]
    if not counts and numbers and any(column.definition for column in draft.columns.values()):
        note(f"Used in rules, unless you name them as ratings (--labels): {listing(numbers)}")
    elif not counts and not options.target:
        note("No labels were found. Name their columns (--labels), or a target")
    if not draft.with_role("descriptor"):
        note("No column can be used in a rule. Add a column of SMILES, or of measurements")


def _is_constant(column: Column) -> bool:
    if column.definition:
        return False  # Datasets of molecules all have the same descriptors.
    flags = as_flags(column)  # Ticks and blanks are two values.
    values = column.values[column.present] if flags is None else flags[~np.isnan(flags)]
    return not len(values) or bool(values.min() == values.max())


def _name_column(identifiers: list[Column]) -> str:
    named = [column for column in identifiers if column.kind != "structure"]
    return min(
        named,
        key=lambda column: (
            not names.is_name(column.name),
            names.is_subject(column.name),
            "iupac" in column.name.lower(),
            names.is_identifier(column.name) or column.kind == "numeric",
        ),
        default=Column("", "text", "ignored", np.empty(0)),
    ).name
