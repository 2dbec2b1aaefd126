"""Fetch a public odor atlas from Pyrfume."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from scenthound.cli.output import note
from scenthound.cli.progress import Progress
from scenthound.errors import InputError


def command(
    name: Annotated[str, typer.Argument(help="The archive, such as arctander_1960.")],
    to: Annotated[Path, typer.Option(help="Where its folder is made.")] = Path(),
    accept: Annotated[bool, typer.Option("--accept", help="Accept its terms unasked.")] = False,
) -> None:
    """Shows the archive's citation and licence, asks, and prints the folder that it made."""
    from scenthound.datasets.download import about, download

    archive = about(name)
    licence = archive.licence or "The archive states no licence. Ask its authors before reuse."
    note(*licence.splitlines(), *filter(None, [archive.remarks]), f"Cite: {archive.citation}")
    if not accept and not (sys.stdin.isatty() and typer.confirm("Accept these terms?", err=True)):
        raise InputError("Nothing was downloaded. To accept these terms, add --accept.")
    with Progress(f"Downloading {name}") as progress:
        folder = download(archive, to, lambda stage, _: setattr(progress, "text", stage))
    print(folder)
