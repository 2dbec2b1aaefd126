"""One reader a format. Each gives a table of cells as they were written."""

from importlib import import_module

from scenthound.datasets.files import File
from scenthound.datasets.options import ImportOptions
from scenthound.datasets.report import Report
from scenthound.datasets.table import Table, free_parsed_text

# By module and function, so that a format's library is imported only when it is needed.
_READERS = {
    suffix: reader
    for reader, suffixes in {
        ("delimited", "read_delimited"): ".csv .tsv .tab .txt .dat",
        ("workbook", "read_workbook"): ".xlsx .xlsm .xlsb .xls .ods",
        ("frames", "read_parquet"): ".parquet .pq",
        ("attributes", "read_arff"): ".arff",
        ("structures", "read_sdf"): ".sdf .sd .mol",
        ("structures", "read_smiles_list"): ".smi .smiles",
    }.items()
    for suffix in suffixes.split()
}
SUFFIXES = tuple(_READERS)


def read_table(file: File, options: ImportOptions, report: Report) -> Table:
    """A file with an unknown extension is taken for delimited text."""
    report.progress(f"Reading {file.name}", 0)
    module, function = _READERS.get(file.suffix, _READERS[".csv"])
    table: Table = getattr(import_module(f"{__name__}.{module}"), function)(file, options, report)
    free_parsed_text()
    return table
