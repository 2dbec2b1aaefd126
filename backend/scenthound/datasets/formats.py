"""The file formats: the one list behind reading, the upload form, the help and the messages."""

from typing import NamedTuple


class Format(NamedTuple):
    name: str  # as people know it
    suffixes: tuple[str, ...]
    # A function in `readers` from (File, ImportOptions, Report) to a Table of cells as written.
    # It is given by name, so that its library is imported only when such a file is read.
    reader: str


TEXT = Format("CSV, TSV", (".csv", ".tsv", ".tab", ".txt", ".dat"), "delimited:read_delimited")
FORMATS = (
    TEXT,
    Format("Excel, ODS", (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"), "workbook:read_workbook"),
    Format("Parquet", (".parquet", ".pq"), "frames:read_parquet"),
    Format("ARFF", (".arff",), "attributes:read_arff"),
    Format("SDF", (".sdf", ".sd", ".mol"), "structures:read_sdf"),
    Format("SMILES lists", (".smi", ".smiles"), "structures:read_smiles_list"),
)
BY_SUFFIX = {suffix: each for each in FORMATS for suffix in each.suffixes}
FORMAT_NAMES = ", ".join(each.name for each in FORMATS)
