"""Runs each page's Python and `scenthound` commands in order, in an empty folder."""

import shlex
from contextlib import closing
from pathlib import Path

import pandas as pd
import pytest

import scenthound
from scenthound.analysis import algorithms
from scenthound.analysis.fitting import fit
from scenthound_miners import mcts
from tests.cli.running import cli
from tests.docs.manual import PAGES, code_blocks, name_of
from tests.web.servers import running_server

__all__ = ["cli"]

# The other commands need the internet, or work on the reader's own server and database.
COMMANDS = {"describe", "mine", "combine", "atlas", "apply"}
NOT_AT_HAND = {"atlases/arctander_1960", "--scheduler"}
# Added for speed. The Python examples still validate.
SHORTCUTS = {
    "mine": ["--no-validate"],
    "combine": ["--no-validate"],
    "atlas": ["--min-positives=80"],
}
DEFAULT_SERVER = "http://127.0.0.1:8000"


def examples(page):
    """Python as its text, and a command as its words."""
    for language, code in code_blocks(page):
        if language == "python":
            yield code
        elif language == "sh":
            for line in code.replace("\\\n", " ").splitlines():
                words = shlex.split(line, comments=True)
                is_run = words[:1] == ["scenthound"] and words[1] in COMMANDS
                if is_run and NOT_AT_HAND.isdisjoint(words):
                    yield words[1:]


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
