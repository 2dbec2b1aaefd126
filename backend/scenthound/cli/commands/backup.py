"""Save the server's database in one file, also while it runs."""

from pathlib import Path
from typing import Annotated

import typer

from scenthound.cli.output import note
from scenthound.config import Location


def command(
    file: Annotated[Path, typer.Argument(help="The file to write.")], location: Location
) -> None:
    from scenthound.store.backups import back_up
    from scenthound.store.database import place_of

    back_up(location, file)
    note(f"Saved {place_of(location)} in {file}.")
