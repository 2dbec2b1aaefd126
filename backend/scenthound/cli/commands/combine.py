"""Find a few rules that together explain a label."""

from dataclasses import replace
from typing import Annotated

import typer

from scenthound.cli.batch import INTERRUPTED, Scheduler, watched_batch
from scenthound.cli.options import CombiningSettings, Data, FormatOption, SaveOption
from scenthound.cli.output import check_saving, emit, note
from scenthound.cli.progress import Progress
from scenthound.cli.work import compiling, read
from scenthound.datasets.options import ImportOptions
from scenthound.interrupts import polite_interrupt


def command(
    data: Data,
    settings: CombiningSettings,
    reading: ImportOptions,
    max_rules: Annotated[int, typer.Option(help="The most rules in the combination.")] = 3,
    front: Annotated[
        bool, typer.Option("--front", help="Also find the precision–recall Pareto front.")
    ] = False,
    form: FormatOption = "table",
    save: SaveOption = None,
    scheduler: Scheduler = None,
) -> None:
    """Find a few rules that together explain the label named by --target.

    Held-out evidence chooses how many rules, and how long. A budget is that of each search.
    """
    from scenthound.analysis.combine import combine, combining_task, compile_fit

    check_saving(save, [*data, *reading.labels])
    dataset = read(data, reading)
    combining_task(dataset, settings, max_rules)  # refuses bad settings before compiling
    with compiling():
        compile_fit(settings)
    with polite_interrupt() as interrupted, Progress("Combining rules. Ctrl-C stops.") as progress:
        batch = watched_batch(scheduler, progress, interrupted)
        found = combine(dataset, settings, max_rules, interrupted.is_set, batch)
        if front:
            found = replace(found, front=found.trade_offs(on_step=lambda _: interrupted.is_set()))

    emit(found, form, save)
    if interrupted.is_set():
        note("Interrupted: this is the best combination so far.")
        raise typer.Exit(INTERRUPTED)
