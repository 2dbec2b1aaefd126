"""Results go to standard output and to files, and notes to standard error."""

import shutil
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Literal

from scenthound.analysis.output.shown import Shown, form_to_save, json_bytes
from scenthound.analysis.output.text import as_text, printable
from scenthound.errors import InputError

Format = Literal["table", "json", "csv"]


def note(*lines: str) -> None:
    for line in lines:
        print(printable(line), file=sys.stderr, flush=True)


def check_saving(files: Sequence[Path] | None, inputs: Iterable[str]) -> None:
    """Called before the work, which may be long."""
    read = [Path(each).expanduser().resolve() for each in inputs]
    for file in files or ():
        form_to_save(file)
        if file.exists() and any(map(file.resolve().is_relative_to, read)):
            raise InputError(f"Saving to “{file}” would replace the input. Choose another name.")


def emit(found: Shown, form: Format, files: Sequence[Path] | None) -> None:
    """Saves first, for a pipe may close early. A file that fails does not lose the result."""
    try:
        for file in files or ():
            found.save(file)
    finally:
        _print(found, form)
        note(*found.remarks)


def _print(found: Shown, form: Format) -> None:
    if form == "json":
        print(printable(json_bytes(found.to_json()).decode()))
    elif form == "table":
        width = shutil.get_terminal_size().columns if sys.stdout.isatty() else None
        if tables := [as_text(sheet, width) for sheet in found.sheets(brief=True) if sheet.rows]:
            print(*tables, sep="\n\n")
    elif sys.stdout.isatty():
        print(printable(next(found.sheets()).to_csv().replace("\r\n", "\n")), end="")
    else:
        sys.stdout.buffer.write(next(found.sheets()).to_csv().encode(errors="backslashreplace"))
    sys.stdout.flush()
