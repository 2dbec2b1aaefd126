"""A session without a server: feedback, undo and replay."""

from math import inf
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scenthound.analysis import search
from scenthound.analysis.feedback import Leaning
from scenthound.analysis.mine import mine
from scenthound.analysis.settings import Settings
from scenthound.datasets.load import load
from scenthound.errors import InputError
from scenthound.sessions import reopening
from scenthound.sessions.actions import Action
from scenthound.sessions.engine import differences
from scenthound.sessions.records import Entry, Frame
from scenthound.sessions.session import Journal, MiningSession
from scenthound.sessions.standing import standing
from tests.sessions.tables import QUICK, table


class Kept(Journal):
    """Keeps what a database would, as the text that it would."""

    def __init__(self):
        self.frames = []

    def save(self, entry, frame, seen=None):
        self.frames.append(Frame.model_validate_json(frame.model_dump_json()))


@pytest.fixture(scope="module")
def dataset():
    return load(table())


def paused(dataset, **options):
    session = MiningSession.start(dataset, Settings(**QUICK | options))
    session.journal = Kept()
    session.run()
    return session


def act(session, type, **fields):
    return session.act(Action(type=type, **fields))


def next_round(session):
    act(session, "resume")
    return session.run()


def reopened(session):
    log = [Entry.model_validate_json(entry.model_dump_json()) for entry in session.log]
    return MiningSession(session.dataset, session.settings, log, session.journal.frames[-1], Kept())


def differing(session):
    replay = differences(session.dataset, session.settings, session.log, session.journal.frames)
    return [frame.seq for frame in replay if frame]


def said(session):
    return [entry.type for entry in standing(session.log)]


@pytest.mark.parametrize("algorithm", ["mcts", "beam"])
def test_an_unguided_session_finds_what_mine_does(dataset, algorithm):
    session = paused(dataset, algorithm=algorithm, guided=False, no_validate=True)
    assert session.frame.state == "finished"
    assert list(session.frame.rules) == list(mine(dataset, session.settings).rules)


def test_a_time_budget_ends_an_unguided_session_and_pauses_a_guided_one(dataset):
    budget = {"iterations": 10**9, "seconds": 0.02}
    assert paused(dataset, guided=False, **budget).frame.state == "finished"
    session = paused(dataset, **budget)
    assert session.frame.state == next_round(session).state == "paused"
    assert session.frame.search_seconds >= 0.04 and not differing(session)


def test_a_hand_written_rule_is_counted_afresh(dataset):
    session, rows = paused(dataset), table()
    own = {"conditions": [{"column": "e", "min": 0.3}], "labels": ["musk"], "support": 1}
    rule = act(session, "like", rule=own).rule
    assert (rule.support, rule.hits) == ((rows.e >= 0.3).sum(), rows.musk[rows.e >= 0.3].sum())
    assert rule in next_round(session).rules


def test_a_ban_and_a_pin_hold_until_they_are_undone(dataset):
    session = paused(dataset)
    ban = act(session, "ban", column="a")
    pin = act(session, "pin", condition={"column": "b", "max": 0.5})
    proposals = next_round(session).proposals
    assert proposals and all("b" in [c.column for c in rule.conditions] for rule in proposals)
    assert not any(c.column == "a" for rule in proposals for c in rule.conditions)
    act(session, "undo", seq=ban.seq)
    assert standing(session.log) == [pin]
    assert any(c.column == "a" for rule in next_round(session).proposals for c in rule.conditions)


def test_undo_walks_back_through_changes_of_mind(dataset):
    session = paused(dataset)
    one, other = (rule.id for rule in session.frame.proposals[:2])
    act(session, "like", rule_id=one)
    double_click = act(session, "like", rule_id=one)
    act(session, "dislike", rule_id=one, reason="known")
    act(session, "seed", rule_id=other)
    assert said(session) == ["dislike", "seed"]
    act(session, "undo", rule_id=one)
    assert said(session) == ["like", "seed"] and session.frame.rule(one)
    act(session, "undo")
    act(session, "undo", seq=double_click.seq)
    assert said(session) == []
    with pytest.raises(InputError, match="no such feedback"):
        act(session, "undo")


MOVES = ["like", "dislike", "seed", "ban", "favour", "pin", "undo", "step", "round"]
MOVES += ["reopen", "carry"]


@settings(max_examples=12)
@given(
    st.sampled_from(["mcts", "beam"]),
    st.lists(st.tuples(st.sampled_from(MOVES), st.integers(0, 5)), min_size=5, max_size=12),
)
def test_any_log_replays_identically(dataset, algorithm, moves):
    session = paused(dataset, algorithm=algorithm, iterations=300)
    for move, pick in moves:
        column, offered = "abcdef"[pick], session.frame.proposals[pick : pick + 1]
        try:
            if move in ("reopen", "carry"):
                journal, session = session.journal, reopened(session)
                session.journal = journal
                with patch.object(
                    reopening, "QUICK_REPLAY_SECONDS", inf if move == "reopen" else 0
                ):
                    while not session.ready:
                        session.catch_up()
            elif move == "round":
                next_round(session)
            elif move == "step":
                act(session, "resume"), session.step(), act(session, "pause")
            elif move == "pin":
                act(session, move, condition={"column": column, "min": -1})
            elif move in ("ban", "favour"):
                act(session, move, column=column)
            else:
                act(session, move, rule_id=offered[0].id if offered and move != "undo" else None)
        except ValueError:
            pass  # a refusal must leave no trace either
    assert not differing(session)
    carries = [entry.type for entry in session.log].count("carry")
    assert carries <= [move for move, _ in moves].count("carry")


def test_what_could_not_be_saved_is_neither_logged_nor_shown(dataset):
    class Full(Journal):
        def save(self, *_):
            raise OSError

    session = MiningSession.start(dataset, Settings(**QUICK))
    frame, session.journal = session.frame, Full()
    with pytest.raises(OSError):
        session.act(Action(type="pause"))
    assert session.frame is frame and len(session.log) == 1


def test_replay_notices_a_changed_log(dataset):
    session = paused(dataset)
    entry = act(session, "dislike", rule_id=session.frame.rules[0].id)
    session.log[-1] = entry.model_copy(update={"feedback": None})
    assert differing(session) == [entry.seq]


@pytest.mark.parametrize("part", ["rules", "proposals"])
def test_replay_notices_a_changed_frame(dataset, part):
    session = paused(dataset)
    frame = session.journal.frames.pop()
    session.journal.frames.append(frame.model_copy(update={part: getattr(frame, part)[::-1]}))
    assert differing(session) == [frame.seq]


def test_feedback_that_failed_half_way_leaves_no_trace(dataset):
    session, twin = paused(dataset), paused(dataset)
    with patch.object(search.Search, "rules", side_effect=MemoryError), pytest.raises(MemoryError):
        act(session, "ban", column="a")
    assert next_round(session).rules == next_round(twin).rules


@pytest.mark.parametrize("algorithm", ["mcts", "beam"])
@pytest.mark.parametrize("change", ["version", "results"])
def test_another_engine_goes_on_from_the_stored_rules(dataset, algorithm, change, monkeypatch):
    old = paused(dataset, algorithm=algorithm)
    next_round(old)
    disliked, liked = old.frame.proposals[0], old.frame.proposals[-1]
    act(old, "like", rule_id=liked.id), act(old, "dislike", rule_id=disliked.id)
    session = reopened(old)
    if change == "version":
        monkeypatch.setattr(search, "ENGINE_VERSION", search.ENGINE_VERSION + 1)
    else:
        session.settings = old.settings.model_copy(update={"seed": 1, "beam_width": 1})
    assert session.frame.rules == old.frame.rules
    act(session, "like", rule_id=liked.id)
    assert session.frame.rules[0] == old.frame.rules[0]
    frame = next_round(session)
    assert [entry.type for entry in session.log[-4:]] == ["carry", "like", "resume", "round"]
    assert frame.round == 3 and frame.step > old.frame.step
    assert liked in frame.rules and not frame.rule(disliked.id)
    assert frame.rules[0].quality >= old.frame.rules[0].quality
    again = reopened(session)
    assert next_round(again).rules == next_round(session).rules


SEARCHES = [
    {"algorithm": "mcts"},
    {"algorithm": "beam"},
    {"algorithm": "exhaustive", "iterations": 5},
    {"preset": "thesis"},
]


@pytest.mark.parametrize("options", SEARCHES, ids=str)
def test_a_long_session_goes_on_without_a_step_of_replay(dataset, options, replay_limit):
    old = paused(dataset, **options)
    liked, disliked = old.frame.proposals[:2]
    act(old, "like", rule_id=liked.id), act(old, "dislike", rule_id=disliked.id)
    act(old, "ban", column="f")
    before = next_round(old)
    replay_limit(0)
    session = reopened(old)
    session.journal = old.journal
    assert session.search.steps == 0 and session.search.rules() == list(before.rules)
    assert session.frame == before and session.log == old.log, "looking changes nothing"
    with pytest.raises(InputError):
        act(session, "ban", column="absent")
    assert session.log == old.log, "nor does a refusal"

    frame = next_round(session)
    assert [entry.type for entry in session.log[len(old.log) :]][:2] == ["resume", "carry"]
    assert frame.step > before.step and frame.iterations > before.iterations
    assert liked in frame.rules and not frame.rule(disliked.id)
    assert not any(c.column == "f" for rule in frame.proposals for c in rule.conditions)
    assert frame.rules[0].quality >= before.rules[0].quality
    act(session, "undo", rule_id=liked.id)
    assert not differing(session)


def test_a_carry_keeps_the_hints_from_earlier_sessions(dataset, replay_limit):
    prior = [Leaning(type="favour", column="e")]
    old = MiningSession.start(dataset, Settings(**QUICK), prior)
    old.journal = Kept()
    old.run()
    replay_limit(0)
    assert reopened(old).search.insight()["tastes"] == old.search.insight()["tastes"] != []


def test_a_replay_starts_at_the_latest_carry(dataset, replay_limit):
    old = paused(dataset)
    replay_limit(0)
    session = reopened(old)
    frame = next_round(session)
    replay_limit(frame.search_seconds - old.frame.search_seconds / 2)
    again = reopened(session)
    assert again.search.steps == frame.step - old.frame.step
    assert next_round(again).rules == next_round(session).rules
    assert [entry.type for entry in again.log].count("carry") == 1


def test_a_carried_search_spends_only_the_rest_of_its_budget(dataset, replay_limit):
    whole = paused(dataset, guided=False, iterations=3000)
    old = MiningSession.start(dataset, whole.settings)
    old.journal = Kept()
    while old.step() or old.search.iterations < 1500:
        pass
    assert act(old, "pause").step < whole.frame.step
    replay_limit(0)
    frame = next_round(reopened(old))
    assert frame.state == "finished" and 3000 <= frame.iterations < 4500
