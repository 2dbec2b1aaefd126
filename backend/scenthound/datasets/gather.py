"""From the given files to one table, with the labels that the user or the format named."""

from dataclasses import replace
from pathlib import Path

from scenthound.datasets import names
from scenthound.datasets.files import File, files_at
from scenthound.datasets.formats import BY_SUFFIX, FORMAT_NAMES
from scenthound.datasets.joins import join
from scenthound.datasets.labels.choose import matching_columns
from scenthound.datasets.long_form import one_row_each, widen_if_long
from scenthound.datasets.options import ImportOptions
from scenthound.datasets.pyrfume import is_archive, read_archive
from scenthound.datasets.readers import read_table
from scenthound.datasets.report import Report, listing
from scenthound.datasets.spelling import find_name
from scenthound.datasets.table import Table
from scenthound.errors import InputError

_MOST_TABLES = 4
_LABEL_FILES = ("qualities", "labels")


def gather(paths: list[Path], options: ImportOptions, report: Report) -> tuple[Table, list[File]]:
    """The joined table, and the files that hold or name its labels."""
    files = [file for path in paths for file in files_at(path)]
    if is_archive(files):
        return read_archive(files, options, report), []
    if len(files) > 1 or any(path.is_dir() for path in paths):
        given = {path.name for path in paths}
        used = [file for file in files if file.name in given or _holds_data(file)]
        if skipped := [file.name for file in files if file not in used]:
            report.note(f"Not read: {listing(skipped)}")
        files = used
    tables = [file for file in files if file.suffix != ".xml"]
    if not tables:
        raise InputError(
            f"There is no table in {listing(path.name for path in paths)}. "
            f"Scenthound reads {FORMAT_NAMES}."
        )
    if len(tables) > _MOST_TABLES or sum(file.suffix == ".arff" for file in tables) > 1:
        raise InputError(
            f"There are several tables: {listing(f.name for f in tables)}. Choose one."
        )
    tables.sort(key=lambda file: file.stem in _LABEL_FILES)
    label_files = [file for file in files if file.suffix == ".xml" or file.name in options.labels]
    label_files += [f for f in tables[1:] if f.stem in _LABEL_FILES and f not in label_files]
    first, *others = [file for file in tables if file not in label_files] or tables
    table = widen_if_long(read_table(first, options, report), options, report)
    for file in others:
        table = join(
            table,
            widen_if_long(read_table(file, options, report), options, report),
            options,
            report,
        )
    return table, [file for file in label_files if file is not first]


def _holds_data(file: File) -> bool:
    return file.suffix in (*BY_SUFFIX, ".xml") and not file.stem.startswith(("readme", "licen"))


def with_named_labels(
    table: Table, label_files: list[File], options: ImportOptions, report: Report
) -> Table:
    """Labels that the user names replace those that the format names, which are set aside."""
    if label_files:
        table = replace(table, roles={n: r for n, r in table.roles.items() if r != "label"})
    for file in label_files:
        if file.suffix == ".xml":
            from scenthound.datasets.readers.attributes import mulan_labels

            table = table.with_role("label", map(table.named, mulan_labels(file)))
        else:
            table = join(table, _label_table(table, file, options, report), options, report)
    patterns = [each for each in options.labels if each not in {file.name for file in label_files}]
    if named := [name for pattern in patterns for name in matching_columns(pattern, table)]:
        others = [name for name, role in table.roles.items() if role == "label"]
        table = table.with_role("ignored", others).with_role("label", named)
    return table


def _label_table(table: Table, file: File, options: ImportOptions, report: Report) -> Table:
    reading = options.model_copy(update={"sheet": None, "header_row": None})
    labels = widen_if_long(read_table(file, reading, report), reading, report)
    chosen = (options.join_on or "").split("=")
    keys = [
        name
        for name in labels.columns
        if name in chosen
        or names.is_identifier(name)
        or names.is_name(name)
        or (
            find_name(name, table.columns)
            and (names.is_structure(name) or name == next(iter(labels.columns)))
        )
    ]
    if len(keys) == 1 and len(labels.columns) == 2:
        labels = one_row_each(labels, keys[0], reading, report)
    return labels.with_role(
        "label", [n for n in labels.columns if n not in keys and not names.is_prose(n)]
    )
