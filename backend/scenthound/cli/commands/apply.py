"""Try saved rules on new rows."""

from dataclasses import replace
from typing import Annotated

import typer

from scenthound.analysis.output.sheets import rule_sheet
from scenthound.cli.options import Data, FormatOption, Without
from scenthound.cli.output import emit, note
from scenthound.cli.progress import Progress
from scenthound.datasets.options import ImportOptions

_RULES = typer.Argument(metavar="RULES.json", help="The JSON of mine, combine or the workbench.")


def command(
    rules: Annotated[str, _RULES],
    data: Data,
    reading: Annotated[ImportOptions, Without({"keep_rows"})],
    form: FormatOption = "table",
) -> None:
    """Say which rules fire for each row of DATA, and rescore them where DATA has their labels."""
    from scenthound.analysis.apply import apply_rules
    from scenthound.analysis.rule_file import RuleFile

    file = RuleFile.open(rules)
    with Progress("Reading the data"):
        applied = apply_rules(file, data, reading.model_dump(exclude_unset=True))
    note(*applied.notes)
    rescored = rule_sheet([rule.model_dump() for rule in applied.rescored.values()], brief=True)
    emit(
        form,
        applied.to_json(),
        applied.sheet(brief=form == "table"),
        replace(rescored, title="The rules, rescored on this data"),
    )
