"""Files of molecules: SDF, and lists of SMILES."""

import io
import re
from dataclasses import replace

from scenthound.datasets import limits, names
from scenthound.datasets.files import File
from scenthound.datasets.options import ImportOptions
from scenthound.datasets.readers.delimited import read_delimited
from scenthound.datasets.readers.grid import build_table
from scenthound.datasets.report import Report
from scenthound.datasets.spelling import unused_name
from scenthound.datasets.table import Cells, Table
from scenthound.errors import InputError

_UNREADABLE = "unreadable structure"


def read_sdf(file: File, options: ImportOptions, report: Report) -> Table:
    """Rows are numbered by record, from 1."""
    from rdkit import Chem, rdBase

    text = re.sub(r"\r\n?", "\n", file.text(options.encoding))
    total = text.count("M  END")
    if not total:
        raise InputError(f"{file.name} holds no molecule in SDF form.")
    limits.check(file.name, total, limits.MAX_MOLECULES, "molecules")
    smiles: list[str] = []
    records: list[dict[str, str]] = []
    with rdBase.BlockLogs():
        # Not sanitised here, so that a faulty molecule keeps its data and gets a reason later.
        stream = io.BytesIO(text.rstrip().encode() + b"\n")
        for molecule in Chem.ForwardSDMolSupplier(stream, sanitize=False, removeHs=False):
            report.progress(f"Reading {file.name}", len(records) / total)
            if molecule is None:
                smiles.append(_UNREADABLE)
                records.append({})
                continue
            records.append({key: molecule.GetProp(key) for key in molecule.GetPropNames()})
            records[-1][""] = molecule.GetProp("_Name")
            smiles.append(Chem.MolToSmiles(molecule))
    fields = [key for key in dict.fromkeys(key for each in records for key in each) if key]
    limits.check_shape(file.name, len(records), len(fields), as_objects=True)
    structure = unused_name("structure" if "SMILES" in fields else "SMILES", fields)
    title = "title" if any(field.lower() == "name" for field in fields) else "name"
    columns = [Cells.of([each.get(key, "") for each in records]) for key in ("", *fields)]
    table = build_table(
        file.name, [structure, title, *fields], [Cells.of(smiles), *columns], 1, report
    )
    return replace(table, kinds={structure: "structure"})


def read_smiles_list(file: File, options: ImportOptions, report: Report) -> Table:
    """A SMILES a line, then perhaps a name. With a header it is an ordinary table."""
    lines = [line.strip() for line in file.text(options.encoding).splitlines()]
    lines = ["" if line.startswith("#") else line for line in lines]
    limits.check(file.name, len(lines), limits.MAX_MOLECULES, "molecules")
    first = re.split(r"[\s,;]+", next(filter(None, lines), ""))
    if any(map(names.is_structure, first)):
        return read_delimited(file, options, report)
    rows = [[*re.split(r"\s*[\s,;]\s*", line, maxsplit=1), ""][:2] for line in lines]
    smiles, titles = ([row[position] for row in rows] for position in (0, 1))
    header = ["SMILES", "name" if any(titles) else ""]
    table = build_table(file.name, header, [Cells.of(smiles), Cells.of(titles)], 1, report)
    return replace(table, kinds={"SMILES": "structure"})
