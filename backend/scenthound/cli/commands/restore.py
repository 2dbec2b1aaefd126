"""Fill a stopped server's database from a backup."""

from pathlib import Path
from typing import Annotated

import typer

from scenthound.cli.output import note
from scenthound.config import Location

Replace = Annotated[
    bool, typer.Option("--replace", help="Replace what the database holds, after backing it up.")
]


def command(
    file: Annotated[Path, typer.Argument(help="A file that backup wrote.")],
    location: Location,
    replace: Replace = False,
) -> None:
    from scenthound.store.backups import restore
    from scenthound.store.database import place_of

    if saved := restore(location, file, replace=replace):
        note(f"What the database held is saved in {saved}.")
    note(
        f"Restored {place_of(location)} from {file}.",
        "Everyone must sign in again; tokens and invitations have ended.",
    )
