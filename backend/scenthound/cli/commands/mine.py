"""Search a table for rules."""

import time
from typing import TYPE_CHECKING, Annotated

import typer

from scenthound.analysis.output.sheets import rule_sheet
from scenthound.analysis.settings import Settings
from scenthound.cli.batch import INTERRUPTED, Scheduler, watched_batch
from scenthound.cli.options import Data, FormatOption, Without
from scenthound.cli.output import emit, note
from scenthound.cli.progress import Progress, polite_interrupt
from scenthound.cli.work import compile_search, read
from scenthound.datasets.options import ImportOptions

if TYPE_CHECKING:
    from scenthound.analysis.search import Search

_REPORT_SECONDS = 0.5


def command(
    data: Data,
    settings: Annotated[Settings, Without({"guided"})],
    reading: ImportOptions,
    form: FormatOption = "table",
    scheduler: Scheduler = None,
) -> None:
    """Search a table for rules, and print them best first. Ctrl-C prints the best so far."""
    from scenthound.analysis.mine import mine
    from scenthound.analysis.task import Task

    dataset = read(data, reading)
    measure = Task(dataset, settings).settings.measure  # refuses bad settings before compiling
    compile_search(settings)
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

    document = result.to_json()
    emit(form, document, rule_sheet(document["rules"], brief=form == "table"))
    note(*result.notes)
    if result.rules:
        extent = "the whole space" if result.complete else f"{result.iterations:,} iterations"
        note(
            f"Searched {extent} in {result.search_seconds:.2f} s. "
            f"Quality is {measure} on the rows that were mined, not a prediction."
        )
    note(*result.judgement)
    if interrupted.is_set():
        note("Interrupted: these are the best rules so far.")
        raise typer.Exit(INTERRUPTED)
