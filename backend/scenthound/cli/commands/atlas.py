"""Find and validate a small combination of rules for every label."""

from pathlib import Path
from typing import Annotated

import typer

from scenthound.analysis.settings import Settings
from scenthound.cli.batch import INTERRUPTED, Scheduler, compile_combine, watched_batch
from scenthound.cli.options import Data, FormatOption, Without
from scenthound.cli.output import emit, note
from scenthound.cli.progress import Progress, polite_interrupt
from scenthound.cli.work import read
from scenthound.datasets.options import ImportOptions
from scenthound.errors import InputError

_UNUSED = {"guided", "measure", "max_labels", "direction", "x_beta", "l_beta"}
_PROGRESS = "Mapping: {done} of {total} labels are done. Ctrl-C stops; the same command goes on."


def command(
    data: Data,
    settings: Annotated[Settings, Without(_UNUSED)],
    reading: ImportOptions,
    min_positives: Annotated[int, typer.Option(help="Leave out labels with fewer rows.")] = 20,
    max_rules: Annotated[int, typer.Option(help="The most rules for one label.")] = 3,
    report: Annotated[
        Path | None, typer.Option(help="Also write a self-contained HTML report to this file.")
    ] = None,
    form: FormatOption = "table",
    scheduler: Scheduler = None,
) -> None:
    """The best small combination for every label, with its mined, held-out and chance scores.

    A run that was stopped goes on where it was, when the same command is given again.
    """
    from scenthound.analysis.atlas.checkpoint import Checkpoint
    from scenthound.analysis.atlas.mapping import atlas, labels_to_map

    if report and report.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"The report's name must end in .html, and “{report}” does not.")
    if report and not report.parent.is_dir():
        raise InputError(f"There is no folder {report.parent} for the report.")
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
        try:
            report.write_text(found.to_html(), encoding="utf-8")
        except OSError as error:
            raise InputError(
                f"The report cannot be written to {report}: {error.strerror}."
            ) from None
    if found.unfinished:
        stopped = f"Stopped after {len(found.labels)} of {len(labels)} labels."
        note(stopped, checkpoint.trouble or "Give the same command again to go on.")
        raise typer.Exit(INTERRUPTED)
    checkpoint.discard()
