"""Find a few rules that together explain a label."""

from typing import Annotated

import typer

from scenthound.cli.batch import INTERRUPTED, Scheduler, watched_batch
from scenthound.cli.combining import CombiningSettings, ReportPath, compile_combine, write_report
from scenthound.cli.options import Data, FormatOption
from scenthound.cli.output import emit, note
from scenthound.cli.progress import Progress, polite_interrupt
from scenthound.cli.work import read
from scenthound.datasets.options import ImportOptions


def command(
    data: Data,
    settings: CombiningSettings,
    reading: ImportOptions,
    max_rules: Annotated[int, typer.Option(help="The most rules in the combination.")] = 3,
    front: Annotated[
        bool, typer.Option("--front", help="Also find the precision–recall Pareto front.")
    ] = False,
    report: ReportPath = None,
    form: FormatOption = "table",
    scheduler: Scheduler = None,
) -> None:
    """Find a few rules that together explain the label named by --target.

    Held-out evidence chooses how many rules, and how long. A budget is that of each search.
    """
    from scenthound.analysis.combine import combine, combining_task
    from scenthound.analysis.workbench.exports import Export

    dataset = read(data, reading)
    combining_task(dataset, settings, max_rules)  # refuses bad settings before compiling
    compile_combine(settings)
    with polite_interrupt() as interrupted, Progress("Combining rules. Ctrl-C stops.") as progress:
        batch = watched_batch(scheduler, progress, interrupted)
        found = combine(dataset, settings, max_rules, interrupted.is_set, batch)
        trade_offs = found.trade_offs(on_step=lambda _: interrupted.is_set()) if front else None

    document, sheets = found.to_json(), [found.sheet()]
    if trade_offs:
        document["front"] = trade_offs.to_json()
        sheets.insert(0 if form == "csv" else 1, trade_offs.sheet())
    emit(form, document, *sheets)
    if found.rules:
        note(
            f"Searched for {found.search_seconds:.2f} s. The table's scores are on the mined rows."
        )
    else:
        note("No rule was found. Try a lower --min-support or a higher --max-conditions.")
    note(*found.notes, *found.judgement)
    if report:
        source = {"name": "scenthound combine", "settings": document["settings"]}
        export = Export(found, note=" ".join(found.judgement), sources=[source])
        write_report(report, export.to_bytes("html"))
    if interrupted.is_set():
        note("Interrupted: this is the best combination so far.")
        raise typer.Exit(INTERRUPTED)
