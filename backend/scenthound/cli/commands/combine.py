"""Find a few rules that together explain a label."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from scenthound.analysis.settings import Settings
from scenthound.cli.batch import INTERRUPTED, Scheduler, compile_combine, watched_batch
from scenthound.cli.options import Data, FormatOption, Without
from scenthound.cli.output import emit, note
from scenthound.cli.progress import Progress, polite_interrupt
from scenthound.cli.work import read
from scenthound.datasets.options import ImportOptions
from scenthound.errors import InputError

if TYPE_CHECKING:
    from scenthound.analysis.combine import Combination

_UNUSED = {"guided", "measure", "max_labels", "direction", "x_beta", "l_beta"}


def command(
    data: Data,
    settings: Annotated[Settings, Without(_UNUSED)],
    reading: ImportOptions,
    max_rules: Annotated[int, typer.Option(help="The most rules in the combination.")] = 3,
    front: Annotated[
        bool, typer.Option("--front", help="Also find the precision–recall Pareto front.")
    ] = False,
    report: Annotated[
        Path | None, typer.Option(help="Also write a self-contained HTML report to this file.")
    ] = None,
    form: FormatOption = "table",
    scheduler: Scheduler = None,
) -> None:
    """Find a few rules that together explain the label named by --target.

    Held-out evidence chooses how many rules, and how long. A budget is that of each search.
    """
    from scenthound.analysis.combine import combine, combining_task

    if report and report.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"The report's name must end in .html, and “{report}” does not.")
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
        _write_report(found, report)
    if interrupted.is_set():
        note("Interrupted: this is the best combination so far.")
        raise typer.Exit(INTERRUPTED)


def _write_report(found: "Combination", path: Path) -> None:
    from scenthound.analysis.workbench.exports import Export

    source = {"name": "scenthound combine", "settings": found.to_json()["settings"]}
    try:
        path.write_bytes(
            Export(found, note=" ".join(found.judgement), sources=[source]).to_bytes("html")
        )
    except OSError as error:
        raise InputError(f"The report cannot be written to {path}: {error.strerror}.") from None
