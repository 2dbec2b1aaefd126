"""ARFF, dense or sparse, with its labels named by MULAN's XML or MEKA's -C."""

import re
from dataclasses import replace
from xml.etree import ElementTree

import arff

from scenthound.datasets import limits
from scenthound.datasets.dataset import Kind
from scenthound.datasets.files import File
from scenthound.datasets.options import ImportOptions
from scenthound.datasets.readers.grid import build_table
from scenthound.datasets.report import Report
from scenthound.datasets.table import Cells, Table
from scenthound.errors import InputError

_DATA = re.compile(r"^[ \t]*@data\b.*\n?", re.IGNORECASE | re.MULTILINE)
_ATTRIBUTE = re.compile(r"(?i)@attribute\s+('.*?(?<!\\)'|\".*?\"|[^\s{]+)\s*(.+)")
_VALUE = r"""\s*+(?:'(?:\\.|[^'\\])*+'|"[^"]*+"|[^\s,{}]++)\s*+"""
_NOMINAL = re.compile(rf"\{{{_VALUE}(?:,{_VALUE})*+\}}")
# The library rounds an integer attribute, and knows neither dates nor the type "label".
_SPELT_FOR_LIBRARY = {"integer": "real", "date": "string", "label": "{0,1}"}


def read_arff(file: File, options: ImportOptions, report: Report) -> Table:
    """Rows are numbered by record, from 1."""
    text = re.sub(r"\r\n?", "\n", file.text(options.encoding))
    start = _DATA.search(text)
    if start is None:
        raise InputError(f"{file.name} is not ARFF: it has no @data line.")
    lines, body = [line.strip() for line in text[: start.end()].split("\n")], text[start.end() :]
    types = [found[2].lower() for found in map(_ATTRIBUTE.match, lines) if found]
    limits.check_shape(file.name, body.count("\n"), len(types), as_objects=True)
    head = "\n".join(_declaration(file.name, number, line) for number, line in enumerate(lines, 1))
    try:
        parsed = arff.loads(head + body)
    except (arff.ArffException, ValueError, IndexError) as error:
        raise InputError(f"{file.name} is not valid ARFF: {error}") from None
    columns = [
        Cells.of(["" if cell is None else str(cell).removesuffix(".0") for cell in column])
        for column in zip(*parsed["data"], strict=True)
    ]
    table = build_table(file.name, [name for name, _ in parsed["attributes"]], columns, 1, report)
    titles = list(table.columns)
    kinds: dict[str, Kind] = {
        name: "category"
        for name, (_, values) in zip(titles, parsed["attributes"], strict=False)
        if isinstance(values, list) and set(values) != {"0", "1"}
    }
    labels = [name for name, kind in zip(titles, types, strict=False) if kind == "label"]
    if meka := re.search(r"-C (-?\d+)", parsed["relation"]):
        count = int(meka[1])
        labels = labels or (titles[:count] if count >= 0 else titles[count:])
    return replace(table, kinds=kinds).with_role("label", labels)


def _declaration(name: str, number: int, line: str) -> str:
    found = _ATTRIBUTE.match(line)
    if found is None:
        return line.replace("\t", " ")
    kind = found[2]
    # Checked here, as the library takes exponential time over a malformed list.
    if kind.startswith("{") and not _NOMINAL.fullmatch(kind):
        raise InputError(
            f"{name} is not valid ARFF: the list of values in line {number} is broken."
        )
    return f"@attribute {found[1]} {_SPELT_FOR_LIBRARY.get(kind.split()[0].lower(), kind)}"


def mulan_labels(file: File) -> list[str]:
    try:
        elements = ElementTree.fromstring(file.content()).iter()
    except (ElementTree.ParseError, ValueError, LookupError) as error:
        raise InputError(f"{file.name} is not valid XML: {error}.") from None
    labels = [each.get("name", "") for each in elements if each.tag.rpartition("}")[2] == "label"]
    if not labels:
        raise InputError(f'{file.name} names no labels. Each is written <label name="…"/>.')
    return labels
