import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from scenthound.cli.main import COMMAND_FILES, load_command

COMMANDS = [file.stem for file in COMMAND_FILES]
HEAVY = {"numpy", "pandas", "numba", "rdkit", "scipy", "sqlalchemy", "fastapi", "plotly", "rich"}
DOCS = Path(__file__).parents[2] / "docs"


@pytest.mark.parametrize("command", ["", *COMMANDS])
def test_help_imports_no_heavy_library(command):
    line = [sys.executable, "-X", "importtime", "-m", "scenthound", *command.split(), "--help"]
    done = subprocess.run(line, capture_output=True, encoding="utf-8", check=True)
    imported = {entry.rpartition("|")[2].strip() for entry in done.stderr.splitlines()}
    assert "typer" in imported and not imported & HEAVY
    assert done.stdout.startswith(f"Usage: scenthound {command}")


def test_help_lists_every_command_and_the_docs_do_too(cli):
    listed = re.findall(r"^  (\w+)  +\S", cli("--help").out, re.MULTILINE)
    assert listed == COMMANDS
    page = (DOCS / "command-line.md").read_text(encoding="utf-8")
    assert [name for name in COMMANDS if f"`scenthound {name}" not in page] == []


@pytest.mark.parametrize("command", COMMANDS)
def test_every_option_is_documented(command):
    manual = "".join(page.read_text(encoding="utf-8") for page in DOCS.glob("*.md"))
    documented = set(re.findall(r"--[a-z][a-z0-9-]*", manual))
    spellings = [{*each.opts, *each.secondary_opts} for each in load_command(command).params]
    options = [names for names in spellings if any(name.startswith("--") for name in names)]
    assert [names for names in options if not names & documented] == []


@pytest.mark.parametrize("page", ["command-line", "atlas", "scores", "workbench", "data"])
def test_the_docs_name_no_option_that_is_gone(page):
    text = (DOCS / f"{page}.md").read_text(encoding="utf-8")
    known = {name for each in COMMANDS for p in load_command(each).params for name in p.opts}
    assert set(re.findall(r"`(--[a-z][a-z0-9-]*)", text)) <= known


def test_the_version_is_the_distributions(cli):
    project = tomllib.loads((DOCS.parent / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    assert cli("--version").out == f"Scenthound {project['version']}\n"


def test_a_misspelt_command_gets_a_suggestion(cli):
    printed = cli("descrbe", "demo")
    assert printed.code == 2 and "'describe'" in printed.err
