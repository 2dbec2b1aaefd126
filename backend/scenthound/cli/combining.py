"""What `combine` and `atlas` share: their settings, their compile and their report."""

import signal
from pathlib import Path
from typing import Annotated

import typer

from scenthound.analysis.settings import Settings
from scenthound.cli.options import Without
from scenthound.cli.progress import Progress, on_interrupt
from scenthound.cli.work import compile_search
from scenthound.errors import InputError


def _writable_report(path: Path | None) -> Path | None:
    """Checked before the work, which may be long."""
    if path and path.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"The report's name must end in .html, and “{path}” does not.")
    if path and not path.parent.is_dir():
        raise InputError(f"There is no folder {path.parent} for the report.")
    return path


CombiningSettings = Annotated[
    Settings, Without({"guided", "measure", "max_labels", "direction", "x_beta", "l_beta"})
]
ReportPath = Annotated[
    Path | None,
    typer.Option(
        help="Also write a self-contained HTML report to this file.", callback=_writable_report
    ),
]


def compile_combine(settings: Settings) -> None:
    from scenthound.analysis.combine import compile_fit

    compile_search(settings)
    with on_interrupt(signal.SIG_DFL), Progress("Preparing to combine. The first run compiles it."):
        compile_fit(settings)


def write_report(path: Path, html: bytes) -> None:
    try:
        path.write_bytes(html)
    except OSError as error:
        raise InputError(f"The report cannot be written to {path}: {error.strerror}.") from None
