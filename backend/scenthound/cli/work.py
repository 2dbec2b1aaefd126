"""The first steps of every command that works on data."""

from typing import TYPE_CHECKING

from pydantic import BaseModel

from scenthound.cli.output import note
from scenthound.cli.progress import Progress

if TYPE_CHECKING:
    from scenthound.datasets.dataset import Dataset


def read(data: list[str], reading: BaseModel) -> "Dataset":
    """Loads DATA, and says what was taken for what."""
    from scenthound.datasets.load import load

    with Progress("Reading the data"):
        source = data[0] if len(data) == 1 else data
        dataset = load(source, **reading.model_dump(exclude_unset=True))
    note(*dataset.notes)
    return dataset
