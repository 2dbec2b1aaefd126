"""Try saved rules on new rows."""

from typing import Annotated

import typer

from scenthound.cli.options import Data, FormatOption, SaveOption, Without
from scenthound.cli.output import check_saving, emit
from scenthound.cli.progress import Progress
from scenthound.datasets.options import ImportOptions

_RULES = typer.Argument(
    metavar="RULES.json", help="Saved by mine, combine, atlas or the workbench."
)


def command(
    rules: Annotated[str, _RULES],
    data: Data,
    reading: Annotated[ImportOptions, Without({"keep_rows"})],
    form: FormatOption = "table",
    save: SaveOption = None,
) -> None:
    """Say which rules fire for each row of DATA, and rescore them where DATA has their labels."""
    from scenthound.analysis.apply import apply_rules
    from scenthound.analysis.rule_file import RuleFile

    check_saving(save, [rules, *data, *reading.labels])
    file = RuleFile.open(rules)
    with Progress("Reading the data"):
        applied = apply_rules(file, data, reading.model_dump(exclude_unset=True))
    emit(applied, form, save)
