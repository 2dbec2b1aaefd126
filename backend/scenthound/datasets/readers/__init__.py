"""One reader a format. Each gives a table of cells as they were written."""

from pkgutil import resolve_name

from scenthound.datasets.files import File
from scenthound.datasets.formats import BY_SUFFIX, TEXT
from scenthound.datasets.options import ImportOptions
from scenthound.datasets.report import Report
from scenthound.datasets.table import Table, free_parsed_text


def read_table(file: File, options: ImportOptions, report: Report) -> Table:
    """A file with an unknown extension is taken for delimited text."""
    report.progress(f"Reading {file.name}", 0)
    read = resolve_name(f"{__name__}.{BY_SUFFIX.get(file.suffix, TEXT).reader}")
    table: Table = read(file, options, report)
    free_parsed_text()
    return table
