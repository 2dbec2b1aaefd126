"""Runs each page's Python and `scenthound` commands in order, in an empty folder."""

import re
import shlex
from contextlib import closing
from pathlib import Path

import pandas as pd
import pytest

import scenthound
from scenthound.analysis import algorithms
from scenthound.analysis.fitting import fit
from scenthound.cli.main import load_command
from scenthound_miners import mcts
from tests.cli.running import cli
from tests.docs.manual import PAGES, code_blocks, name_of
from tests.web.servers import running_server

__all__ = ["cli"]

# The other commands need the internet, or work on the reader's own server and database.
COMMANDS = {"describe", "mine", "combine", "atlas", "apply", "transfer"}
NOT_AT_HAND = {"atlases/arctander_1960", "--scheduler"}
# Added for speed. The Python examples still validate.
SHORTCUTS = {
    "mine": ["--no-validate"],
    "combine": ["--no-validate"],
    "atlas": ["--min-positives=80"],
}
DEFAULT_SERVER = "http://127.0.0.1:8000"


def commands(code):
    """The words after `scenthound`, up to what is the shell's."""
    for line in code.replace("\\\n", " ").splitlines():
        if found := re.search(r"(?:^| )scenthound ([a-z].*?)(?: &$|' <.*|$)", line):
            yield shlex.split(found[1], comments=True)


def examples(page):
    """Python as its text, and a command as its words."""
    for language, code in code_blocks(page):
        if language == "python":
            yield code
        elif language == "sh":
            for words in commands(code):
                if words[0] in COMMANDS and NOT_AT_HAND.isdisjoint(words):
                    yield words


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_even_the_commands_that_are_not_run_are_well_formed(page):
    for words in commands("\n".join(code for kind, code in code_blocks(page) if kind == "sh")):
        name, *arguments = words[: words.index(">")] if ">" in words else words
        assert load_command(name).make_context(name, arguments).params


@pytest.fixture(autouse=True)
def small_budgets(monkeypatch):
    """What matters here is that the examples run, not how good their rules are."""
    monkeypatch.setattr(mcts, "ITERATIONS", 20)
    monkeypatch.setattr(algorithms, "ITERATIONS", 200)
    monkeypatch.setattr(fit, "ITERATIONS", 2)


@pytest.fixture
def readers_files(tmp_path, monkeypatch):
    """The files that the examples name without making them."""
    monkeypatch.chdir(tmp_path)
    sizes = range(5, 18)
    ketones = [f"O=C1{'C' * (size - 1)}1" for size in sizes]
    odors = ["musk" if size >= 13 else "minty" for size in sizes]
    table = pd.DataFrame({"SMILES": ketones, "odors": odors})
    table.to_excel("odorants.xlsx", index=False)
    table[["SMILES"]].to_excel("candidates.xlsx", index=False)
    table.replace("musk", "musky").to_csv("first.csv", index=False)
    table.assign(SMILES=[f"{each}C" for each in ketones]).to_csv("other.csv", index=False)
    Path("candidates.smi").write_text("\n".join(ketones))


@pytest.fixture
def server(tmp_path, monkeypatch):
    with running_server(tmp_path / "home") as running:
        monkeypatch.setenv("SCENTHOUND_TOKEN", running.token)
        yield running


@pytest.fixture(scope="module")
def demo():
    return scenthound.load("demo")


def run_command(cli, words):
    redirected = words[-2] == ">"
    outcome = cli(*(words[:-2] if redirected else words), *SHORTCUTS.get(words[0], []))
    assert outcome.code == 0 and outcome.out, (words, outcome.err)
    if redirected:
        Path(words[-1]).write_text(outcome.out, encoding="utf-8")


@pytest.mark.usefixtures("readers_files")
@pytest.mark.parametrize("page", [page for page in PAGES if any(examples(page))], ids=name_of)
def test_the_examples_run(page, cli, demo, request):
    # A snippet in the middle of the manual takes these two for granted.
    names = {"scenthound": scenthound, "data": demo}
    for example in examples(page):
        if isinstance(example, list):
            run_command(cli, example)
        elif DEFAULT_SERVER in example:
            run_against(request.getfixturevalue("server"), example, names)
        else:
            exec(example, names)


def run_against(server, code, names):
    """An HTTP client goes on after a refusal, so the session's feedback says whether it worked."""
    exec(code.replace(DEFAULT_SERVER, server.url), names)
    with closing(names["api"]) as api:
        assert [each["type"] for each in api.get(names["session"]).json()["feedback"]] == ["like"]
