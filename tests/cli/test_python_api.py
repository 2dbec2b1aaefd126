import re
import signal
from pathlib import Path

import pytest

import scenthound
from scenthound.analysis.search import Search

PAGE = (Path(__file__).parents[2] / "docs" / "python.md").read_text(encoding="utf-8")


def test_a_rule_mined_from_a_frame_matches_the_planted_rows(odorants):
    data = scenthound.load(odorants)
    result = scenthound.mine(data, target="musk", no_validate=True)
    assert result.rules[0].matches(data).tolist() == (odorants["musk"] == 1).tolist()
    assert len(result.to_frame()) == len(result.rules)
    assert "<table" in result._repr_html_()


def test_keywords_give_what_the_command_line_gives(cli, table):
    options = "--labels green --ignore noise --seed 3 --no-validate --format json"
    printed = cli("mine", table, *options.split()).json()
    result = scenthound.mine(table, labels="green", ignore="noise", seed=3, no_validate=True)
    assert result.rules and result.to_json()["rules"] == printed["rules"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [({"targt": "musk"}, "“target”"), ({"top": 0}, "top cannot be 0"), ({"sheet": "a"}, "load()")],
)
def test_a_bad_keyword_is_named(odorants, options, cause):
    with pytest.raises(scenthound.InputError, match=re.escape(cause)):
        scenthound.mine(scenthound.load(odorants), **options)


def test_every_public_name_exists_and_is_documented():
    for name in scenthound.__all__:
        assert getattr(scenthound, name).__name__ == name
        assert f"`{name}" in PAGE
    assert not hasattr(scenthound, "mien")


@pytest.mark.parametrize("work", [scenthound.mine, scenthound.combine])
def test_an_interrupt_is_raised_with_the_best_so_far(work, odorants, monkeypatch):
    step, before = Search.step, signal.getsignal(signal.SIGINT)
    work(odorants, target="green", iterations=1, no_validate=True)  # the toy search is behind us
    monkeypatch.setattr(Search, "step", lambda s: (step(s), signal.raise_signal(signal.SIGINT)))
    with pytest.raises(scenthound.Interrupted) as stopped:
        work(odorants, target="green", seconds=600)
    assert stopped.value.result.rules and stopped.value.result.validation is None
    assert signal.getsignal(signal.SIGINT) is before


def test_a_mask_over_a_frame_has_all_its_rows(odorants):
    frame = odorants.reindex([0, -1, *range(1, 200)])  # with an empty row, which no import keeps
    quick = {"target": "musk", "iterations": 20, "no_validate": True, "labels": None}
    for found in (scenthound.mine(frame, **quick).rules[0], scenthound.combine(frame, **quick)):
        assert found.matches(frame).tolist() == (frame.musk == 1).tolist()
