"""Batch work on the command line: where it runs, its progress, and Ctrl-C."""

import signal
import threading
from typing import TYPE_CHECKING, Annotated

import typer

from scenthound.analysis.settings import Settings
from scenthound.cli.progress import Progress, on_interrupt
from scenthound.cli.work import compile_search

if TYPE_CHECKING:
    from scenthound.analysis.batch import Batch

INTERRUPTED = 130

Scheduler = Annotated[
    str | None,
    typer.Option(
        metavar="ADDRESS",
        help="Run folds, shuffles and labels on this Dask cluster. Default: local threads.",
        rich_help_panel="The run",
    ),
]


def compile_combine(settings: Settings) -> None:
    from scenthound.analysis.combine import compile_fit

    compile_search(settings)
    with on_interrupt(signal.SIG_DFL), Progress("Preparing to combine. The first run compiles it."):
        compile_fit(settings)


def watched_batch(
    scheduler: str | None,
    progress: Progress,
    interrupted: threading.Event,
    text: str = "Validating: {done} of {total} folds and shuffles. Ctrl-C skips it.",
) -> "Batch":
    from scenthound.analysis.batch import Batch

    def on_progress(done: int, total: int) -> bool:
        progress.text = text.format(done=done, total=total)
        return interrupted.is_set()

    return Batch(scheduler, on_progress)
