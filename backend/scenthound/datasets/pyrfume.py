"""A Pyrfume archive: behaviour, joined through stimuli.csv to molecules.csv."""

import re
from dataclasses import replace

import numpy as np

from scenthound.datasets import names
from scenthound.datasets.files import File
from scenthound.datasets.joins import beside, keys_of, positions_of
from scenthound.datasets.labels.flags import is_flag_word
from scenthound.datasets.labels.words import word_list_evidence
from scenthound.datasets.long_form import one_row_each
from scenthound.datasets.manifest import citation, read_manifest
from scenthound.datasets.numbers import read_numbers
from scenthound.datasets.options import ImportOptions
from scenthound.datasets.readers import read_table
from scenthound.datasets.report import Report
from scenthound.datasets.spelling import find_name
from scenthound.datasets.table import Cells, Table
from scenthound.errors import InputError, unknown_name

_CID = re.compile(r"(new|pubchem)?[ _]?cids?", re.IGNORECASE)
_SEVERAL = r"[;,|\s]+"


def is_archive(files: list[File]) -> bool:
    present = {file.name.lower() for file in files}
    marked = present & {"stimuli.csv", "manifest.toml"} or any(map(_is_behaviour, files))
    return "molecules.csv" in present and bool(marked)


def read_archive(files: list[File], options: ImportOptions, report: Report) -> Table:
    by_name = {file.name.lower(): file for file in files}
    reading = ImportOptions(encoding=options.encoding, decimal=options.decimal)
    if "manifest.toml" in by_name:
        report.note(f"Source: {citation(read_manifest(by_name['manifest.toml']))}")
    table, key, texts = _behaviour(files, options, reading, report)
    molecules = read_table(by_name["molecules.csv"], reading, report)
    keys, route = keys_of(table, key), "its CID"
    if not _CID.fullmatch(key):
        if "stimuli.csv" not in by_name:
            raise InputError(
                f"{table.name} lists stimuli, but stimuli.csv is missing. Only that file says "
                "which molecule a stimulus is: a stimulus number is not a CID."
            )
        stimuli = read_table(by_name["stimuli.csv"], reading, report)
        rows = positions_of(keys, keys_of(stimuli, stimuli.named("Stimulus")))
        report.add("changed", "Not listed in stimuli.csv", table.row_numbers[rows < 0])
        cid, route = _cid_column(stimuli), "stimuli.csv"
        table = beside(table, _as_context(stimuli), rows, skip=stimuli.named("Stimulus"))
        cids = np.append(np.array(keys_of(stimuli, cid), dtype=object), "")[rows].tolist()
    else:
        cids = keys
    for other in texts:
        if find_name(key, other.columns):
            rows = positions_of(keys, keys_of(other, other.named(key)))
            table = beside(table, _as_context(other), rows, skip=other.named(key))
    report.note(
        f"A Pyrfume archive: {table.name} was joined to molecules.csv through {route}; "
        f"row numbers are those of {table.name}"
    )
    return replace(_with_molecules(table, cids, molecules), zeros_are_silence=True)


def _is_behaviour(file: File) -> bool:
    return file.stem.startswith(("behavior", "behaviour")) and file.suffix == ".csv"


def _behaviour(
    files: list[File], options: ImportOptions, reading: ImportOptions, report: Report
) -> tuple[Table, str, list[Table]]:
    """The table of labels, its key, and the tables that hold only the source's words."""
    others = [
        f
        for f in files
        if f.suffix == ".csv" and f.stem not in ("molecules", "stimuli", "subjects")
    ]
    candidates = {file.name: file for file in list(filter(_is_behaviour, others)) or others}
    report.choices["behavior"] = list(candidates)
    if options.behavior and options.behavior not in candidates:
        raise unknown_name("behaviour file", options.behavior, candidates)
    chosen, texts = None, []
    for name in sorted(
        candidates, key=lambda name: (name != options.behavior, candidates[name].stem)
    ):
        aside = Report(report.progress)
        try:
            table = read_table(candidates[name], reading, aside)
        except InputError:
            if chosen is None:
                raise
            continue  # Only its source text was wanted.
        key = find_name("Stimulus", table.columns) or next(
            filter(_CID.fullmatch, table.columns), ""
        )
        if not key:
            continue
        if chosen is None:
            table = one_row_each(table, key, reading, aside)
        elif len(table.columns[key].distinct) < table.rows:
            continue
        labels = _label_columns(table, key)
        if labels and chosen is None:
            report.findings += aside.findings
            rest = [each for each in table.columns if each not in labels]
            chosen = _as_context(table, rest).with_role("label", labels), key
        elif prose := _prose_columns(table, key):
            texts.append(replace(table, columns={n: table.columns[n] for n in (key, *prose)}))
        if chosen is None and name == options.behavior:
            raise InputError(f"{name} holds neither labels nor ratings.")
    if chosen is None:
        raise InputError(
            "This Pyrfume archive has no behaviour file: a table of labels or ratings with a "
            "Stimulus or CID column."
        )
    return *chosen, texts


def _label_columns(table: Table, key: str) -> list[str]:
    if table.roles:
        return list(table.roles)
    rest = {
        name: cells
        for name, cells in table.columns.items()
        if name != key and not names.is_trial(name) and not names.is_identifier(name)
        if not re.fullmatch(r"column \d+|Unnamed: \d+", name)
    }
    rated = [name for name, cells in rest.items() if _is_rated(cells)]
    evidence = {name: word_list_evidence(name, rest[name]) for name in rest if name not in rated}
    for name in evidence:
        short = np.mean([text.count(" ") for text in rest[name].texts]) < 2
        evidence[name] = evidence[name] or int(short and names.is_label_words(name))
    words = max(evidence, key=evidence.__getitem__, default="")
    return [words] if evidence.get(words) and len(rated) < 3 else rated


def _is_rated(cells: Cells) -> bool:
    numbers = read_numbers(cells)
    if numbers.is_number.any():
        return bool((numbers.is_number | numbers.no_value)[cells.codes].mean() > 0.5)
    return bool(cells.filled().any()) and all(is_flag_word(text) for text in cells.texts if text)


def _prose_columns(table: Table, key: str) -> list[str]:
    return [
        name
        for name, cells in table.columns.items()
        if name != key and np.mean([text.count(" ") for text in cells.texts]) >= 3
        if word_list_evidence(name, cells) < 3
    ]


def _cid_column(table: Table) -> str:
    found = sorted(
        filter(_CID.fullmatch, table.columns), key=lambda name: "new" not in name.lower()
    )
    if not found:
        raise InputError(f"{table.name} has no CID column, so its molecules are not known.")
    return found[0]


def _as_context(table: Table, columns: list[str] | None = None) -> Table:
    """What an archive says beside its labels is for reading: rules are made from structures."""
    for name in table.columns if columns is None else columns:
        known_by = names.is_identifier(name) or names.is_name(name)
        table = table.with_role("identifier" if known_by else "ignored", [name])
    return replace(
        table, kinds={name: "text" for name in table.columns if names.is_structure(name)}
    )


def _with_molecules(table: Table, cids: list[str], molecules: Table) -> Table:
    titles = sorted(
        filter(names.is_structure, molecules.columns), key=lambda n: "isomeric" not in n.lower()
    )
    if not titles:
        raise InputError("molecules.csv has no SMILES column.")
    cid = _cid_column(molecules)
    # Pyrfume writes 0 for a stimulus without a structure.
    known = ["" if key == "0" else key for key in keys_of(molecules, cid)]
    smiles = dict(zip(known, molecules.columns[titles[0]].values(), strict=True)) | {"": ""}
    parts = [
        [
            smiles.get(re.sub(r"\.0+$", "", part), "")
            for part in re.split(_SEVERAL, each.strip("[]() "))
        ]
        for each in cids
    ]
    mixtures = Cells.of([".".join(each) if all(each) else "" for each in parts])
    about = {
        n: c for n, c in molecules.columns.items() if names.is_name(n) or names.is_identifier(n)
    }
    table = beside(
        table, _as_context(replace(molecules, columns=about)), positions_of(cids, known), cid
    )
    columns = {
        n: c
        for n, c in table.columns.items()
        if not names.is_structure(n) and not re.fullmatch(r"column \d+", n)
    }
    return replace(
        table,
        columns=columns | {"SMILES": mixtures},
        kinds={"SMILES": "structure"},
        roles={name: role for name, role in table.roles.items() if name in columns},
    )
