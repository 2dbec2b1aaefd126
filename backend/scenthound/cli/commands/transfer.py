"""Test saved rules on another dataset."""

from typing import Annotated

import typer

from scenthound.cli.options import Data, FormatOption, SaveOption
from scenthound.cli.output import check_saving, emit, note
from scenthound.cli.progress import Progress
from scenthound.datasets.options import ImportOptions
from scenthound.errors import InputError


def command(
    rules: Annotated[str, typer.Argument(metavar="RULES.json", help="Saved rules, as for apply.")],
    data: Data,
    mined_on: Annotated[
        list[str], typer.Option(metavar="DATA", help="What the rules were mined on. Repeatable.")
    ],
    reading: ImportOptions,
    mined_sheet: Annotated[
        str | None, typer.Option(metavar="NAME", help="The sheet of --mined-on, if not the first.")
    ] = None,
    label_map: Annotated[
        list[str] | None,
        typer.Option("--map", metavar="A=B", help="The rules' label A is B in DATA. Repeatable."),
    ] = None,
    form: FormatOption = "table",
    save: SaveOption = None,
) -> None:
    """Score rules on the rows of DATA that the mined data does not have, with 95% intervals."""
    from scenthound.analysis.rule_file import RuleFile
    from scenthound.analysis.validation.transfer import read_both, transfer

    check_saving(save, [rules, *data, *reading.labels, *mined_on])
    file = RuleFile.open(rules)
    labels = {label for rule in file.rules for label in rule.labels}
    names = dict(_pair(text, labels) for text in label_map or ())
    with Progress("Reading the data"):
        options = reading.model_dump(exclude_unset=True)
        other, known = read_both(file, data, mined_on, options, mined_sheet)
        trial = transfer(file, other, [known], names)
    note(*other.notes)
    emit(trial, form, save)


def _pair(text: str, labels: set[str]) -> tuple[str, str]:
    """A label may hold “=” itself."""
    if "=" not in text:
        raise InputError(f"--map takes two labels, as in musky=musk, not “{text}”.")
    first = next((each for each in labels if text.startswith(f"{each}=")), text.partition("=")[0])
    return first.strip(), text[len(first) + 1 :].strip()
