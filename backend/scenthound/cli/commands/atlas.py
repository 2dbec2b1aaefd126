"""Find and validate a small combination of rules for every label."""

from typing import Annotated

import typer

from scenthound.cli.batch import INTERRUPTED, Scheduler, watched_batch
from scenthound.cli.combining import CombiningSettings, ReportPath, compile_combine, write_report
from scenthound.cli.options import Data, FormatOption
from scenthound.cli.output import emit, note
from scenthound.cli.progress import Progress, polite_interrupt
from scenthound.cli.work import read
from scenthound.datasets.options import ImportOptions

_PROGRESS = "Mapping: {done} of {total} labels are done. Ctrl-C stops; the same command goes on."


def command(
    data: Data,
    settings: CombiningSettings,
    reading: ImportOptions,
    min_positives: Annotated[int, typer.Option(help="Leave out labels with fewer rows.")] = 20,
    max_rules: Annotated[int, typer.Option(help="The most rules for one label.")] = 3,
    report: ReportPath = None,
    form: FormatOption = "table",
    scheduler: Scheduler = None,
) -> None:
    """The best small combination for every label, with its mined, held-out and chance scores.

    A run that was stopped goes on where it was, when the same command is given again.
    """
    from scenthound.analysis.atlas.checkpoint import Checkpoint
    from scenthound.analysis.atlas.mapping import atlas, labels_to_map

    dataset = read(data, reading)
    labels = labels_to_map(dataset, settings, min_positives, max_rules)
    checkpoint = Checkpoint(dataset, settings, max_rules)
    if earlier := len(checkpoint.read().keys() & labels):
        note(f"Resuming: {earlier} of {len(labels)} labels were finished earlier.")
    if not scheduler:
        compile_combine(settings)
    with polite_interrupt() as interrupted, Progress("Mapping") as progress:
        batch = watched_batch(scheduler, progress, interrupted, _PROGRESS)
        found = atlas(dataset, settings, min_positives, max_rules, batch, checkpoint)

    emit(form, found.to_json(), found.sheet())
    if found.labels:
        note(found.summary)
    if report:
        write_report(report, found.to_html().encode())
    if found.unfinished:
        stopped = f"Stopped after {len(found.labels)} of {len(labels)} labels."
        note(stopped, checkpoint.trouble or "Give the same command again to go on.")
        raise typer.Exit(INTERRUPTED)
    checkpoint.discard()
