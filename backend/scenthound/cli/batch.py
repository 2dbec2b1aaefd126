"""Batch work on the command line: where it runs, its progress, and Ctrl-C."""

import threading
from typing import TYPE_CHECKING, Annotated

import typer

from scenthound.cli.progress import Progress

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
