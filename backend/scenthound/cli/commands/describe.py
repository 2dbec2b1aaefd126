"""Show how a table is read: its columns, labels and notes."""

from scenthound.cli.options import Data, FormatOption, SaveOption
from scenthound.cli.output import check_saving, emit
from scenthound.cli.work import read
from scenthound.datasets.options import ImportOptions


def command(
    data: Data, reading: ImportOptions, form: FormatOption = "table", save: SaveOption = None
) -> None:
    from scenthound.analysis.description import Description

    check_saving(save, [*data, *reading.labels])
    emit(Description(read(data, reading)), form, save)
