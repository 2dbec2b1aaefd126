"""The first steps of every command that works on data."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from scenthound.cli.output import note
from scenthound.cli.progress import Progress
from scenthound.datasets.options import ImportOptions
from scenthound.interrupts import on_interrupt

if TYPE_CHECKING:
    from scenthound.datasets.dataset import Dataset


def read(data: list[str], reading: ImportOptions) -> "Dataset":
    """Loads DATA, and says what was taken for what."""
    from scenthound.datasets.load import load

    def on_stage(stage: str, share: float) -> None:
        progress.text = f"{stage}: {share:.0%}" if share else stage

    with Progress("Reading the data") as progress:
        dataset = load(data, progress=on_stage, **reading.model_dump(exclude_unset=True))
    note(*dataset.notes)
    return dataset


@contextmanager
def compiling() -> Iterator[None]:
    """Around the loading of kernels: says why, if that takes long."""
    # LLVM's callbacks would swallow a KeyboardInterrupt, so here Ctrl-C ends the process.
    why = "Preparing the search. The first run compiles it, which can take a minute."
    with on_interrupt(signal.SIG_DFL), Progress(why):
        yield
