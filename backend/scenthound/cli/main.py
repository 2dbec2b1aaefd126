"""The `scenthound` command: finds the subcommands, and turns bad input into a plain message."""

import ast
import atexit
import gc
import importlib
import inspect
import io
import os
import sys
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup

import scenthound
from scenthound.errors import InputError

COMMAND_FILES = sorted((Path(__file__).parent / "commands").glob("[a-z]*.py"))
_PLAIN: dict[str, Any] = {
    "add_completion": False,
    "rich_markup_mode": None,
    "pretty_exceptions_enable": False,
    "context_settings": {"help_option_names": ["-h", "--help"], "max_content_width": 100},
}


def load_command(name: str) -> Any:
    from scenthound.cli.options import GroupedOptions, expand_models

    module = importlib.import_module(f"scenthound.cli.commands.{name}")
    single = typer.Typer(**_PLAIN)
    about = inspect.getdoc(module.command) or module.__doc__
    single.command(name, cls=GroupedOptions, help=about)(expand_models(module.command))
    return typer.main.get_command(single)


class _Subcommands(TyperGroup):
    """Lists the commands from their docstrings alone, and imports only the one that is run."""

    def __init__(self, **attributes: Any) -> None:
        super().__init__(**attributes)
        for file in COMMAND_FILES:
            summary = ast.get_docstring(ast.parse(file.read_bytes()))
            self.add_command(TyperCommand(file.stem, help=summary))

    def resolve_command(self, ctx: Any, args: list[str]) -> tuple[str | None, Any, list[str]]:
        name, _, rest = super().resolve_command(ctx, args)
        return name, load_command(str(name)), rest


app = typer.Typer(cls=_Subcommands, no_args_is_help=True, **_PLAIN)


def _print_version(asked: bool) -> None:
    if asked:
        print(f"Scenthound {scenthound.__version__}")
        raise typer.Exit


_VERSION = typer.Option("--version", callback=_print_version, help="Show the version and exit.")


@app.callback()
def _root(version: Annotated[bool, _VERSION] = False) -> None:
    """Find readable rules in a table, such as which molecules smell of musk.

    Try `scenthound serve`, or `scenthound mine demo --target musk`.
    """


def main(arguments: list[str] | None = None) -> None:
    # Steering inverts small matrices, on which OpenBLAS's spinning threads only cost time.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # The last collection would spend a quarter of a second on numba's objects, for nothing.
    atexit.register(gc.freeze)
    # Importing makes many objects and no garbage, so frequent collections only slow the start.
    gc.set_threshold(50_000)
    # Rules are written with ≥ and →, which the locale's encoding may lack.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        app(arguments, prog_name="scenthound")
    except InputError as error:
        from scenthound.cli.output import note

        note(f"Error: {error}")
        sys.exit(2)
