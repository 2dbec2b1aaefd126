"""Show how a table is read: its columns, labels and notes."""

from scenthound.analysis.output.sheets import Sheet
from scenthound.cli.options import Data, FormatOption
from scenthound.cli.output import emit, note
from scenthound.cli.work import read
from scenthound.datasets.options import ImportOptions


def command(data: Data, reading: ImportOptions, form: FormatOption = "table") -> None:
    dataset = read(data, reading)
    description = dataset.describe()
    columns = Sheet.of(
        description["columns"],
        ["name", "kind", "role", "missing"],
        title=f"{dataset.rows:,} rows, {len(dataset.descriptors):,} descriptors",
    )
    labels = Sheet(["label", "positives"], list(description["labels"].items()))
    emit(form, description, columns, labels)
    if not dataset.labels:
        note("No labels were found. Name them with --labels, or mine with --target.")
