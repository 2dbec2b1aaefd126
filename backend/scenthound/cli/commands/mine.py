"""Search a table for rules."""

import time
from typing import TYPE_CHECKING, Annotated

import typer

from scenthound.analysis.settings import Settings
from scenthound.cli.batch import INTERRUPTED, Scheduler, watched_batch
from scenthound.cli.options import Data, FormatOption, SaveOption, Without
from scenthound.cli.output import check_saving, emit, note
from scenthound.cli.progress import Progress
from scenthound.cli.work import compiling, read
from scenthound.datasets.options import ImportOptions
from scenthound.interrupts import polite_interrupt

if TYPE_CHECKING:
    from scenthound.analysis.search import Search

_REPORT_SECONDS = 0.5


def command(
    data: Data,
    settings: Annotated[Settings, Without({"guided"})],
    reading: ImportOptions,
    form: FormatOption = "table",
    save: SaveOption = None,
    scheduler: Scheduler = None,
) -> None:
    """Search a table for rules, and print them best first. Ctrl-C prints the best so far."""
    from scenthound.analysis.mine import mine
    from scenthound.analysis.search import compile_kernels
    from scenthound.analysis.task import Task

    check_saving(save, [*data, *reading.labels])
    dataset = read(data, reading)
    measure = Task(dataset, settings).settings.measure  # refuses bad settings before compiling
    with compiling():
        compile_kernels(settings)
    next_report = time.monotonic() + _REPORT_SECONDS

    def on_step(search: "Search") -> bool:
        nonlocal next_report
        if time.monotonic() >= next_report:
            best = "".join(f", best {measure} {rule.quality:.4g}" for rule in search.rules()[:1])
            progress.text = f"Searching: {search.iterations:,} iterations{best}. Ctrl-C stops."
            next_report = time.monotonic() + _REPORT_SECONDS
        return interrupted.is_set()

    with polite_interrupt() as interrupted, Progress("Searching") as progress:
        batch = watched_batch(scheduler, progress, interrupted)
        result = mine(dataset, settings, on_step, batch=batch)

    emit(result, form, save)
    if interrupted.is_set():
        note("Interrupted: these are the best rules so far.")
        raise typer.Exit(INTERRUPTED)
