"""Find and validate a small combination of rules for every label."""

from typing import Annotated

import typer

from scenthound.cli.batch import INTERRUPTED, Scheduler, watched_batch
from scenthound.cli.options import CombiningSettings, Data, FormatOption, SaveOption
from scenthound.cli.output import check_saving, emit, note
from scenthound.cli.progress import Progress
from scenthound.cli.work import compiling, read
from scenthound.datasets.options import ImportOptions
from scenthound.interrupts import polite_interrupt

_PROGRESS = "Mapping: {done} of {total} labels are done. Ctrl-C stops; the same command goes on."


def command(
    data: Data,
    settings: CombiningSettings,
    reading: ImportOptions,
    min_positives: Annotated[int, typer.Option(help="Leave out labels with fewer rows.")] = 20,
    max_rules: Annotated[int, typer.Option(help="The most rules for one label.")] = 3,
    form: FormatOption = "table",
    save: SaveOption = None,
    scheduler: Scheduler = None,
) -> None:
    """The best small combination for every label, with its mined, held-out and chance scores.

    A run that was stopped goes on where it was, when the same command is given again.
    """
    from scenthound.analysis.atlas.checkpoint import Checkpoint
    from scenthound.analysis.atlas.mapping import atlas, labels_to_map
    from scenthound.analysis.combine import compile_fit

    check_saving(save, [*data, *reading.labels])
    dataset = read(data, reading)
    labels = labels_to_map(dataset, settings, min_positives, max_rules)
    checkpoint = Checkpoint(dataset, settings, max_rules)
    if earlier := len(checkpoint.read().keys() & labels):
        note(f"Resuming: {earlier} of {len(labels)} labels were finished earlier.")
    if not scheduler:
        with compiling():
            compile_fit(settings)
    with polite_interrupt() as interrupted, Progress("Mapping") as progress:
        batch = watched_batch(scheduler, progress, interrupted, _PROGRESS)
        found = atlas(dataset, settings, min_positives, max_rules, batch, checkpoint)

    emit(found, form, save)
    if found.unfinished:
        note(checkpoint.trouble or "Give the same command again to go on.")
        raise typer.Exit(INTERRUPTED)
    checkpoint.discard()
