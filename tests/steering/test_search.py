"""What each kind of feedback does to a search. The miners' conformance suite has the rest."""

import json

import numpy as np
import pytest

from scenthound.analysis.conditions import Interval, OneOf
from scenthound.analysis.feedback import Leaning, Pin, Seed
from scenthound.errors import InputError
from tests.miners.tables import jaccard
from tests.steering.tables import (
    DATASET,
    POLARITY,
    SIZE,
    columns_of,
    dislike,
    like,
    next_round,
    started,
)

pytestmark = pytest.mark.parametrize("algorithm", ["mcts", "beam"])
MUSK = DATASET.labels["musk"]


def steered(search, feedback, rounds=1):
    search.steer(feedback)
    return next_round(search, rounds).proposals()


def own_rule(search, **lowest):
    return search.task.score([Interval(column=k, min=v) for k, v in lowest.items()], ["musk"])


def share(rules, holds):
    return np.mean([bool(holds(rule)) for rule in rules])


def is_polar(rule):
    return DATASET.column("oxygens").values[rule.matches(DATASET)].mean() > 0.75


def test_ratings_change_what_is_found_and_no_score(algorithm):
    search, feedback = started(algorithm, iterations=None), []
    unguided = next_round(started(algorithm, iterations=None), 2).proposals()
    for _ in range(2):
        feedback += [(like if is_polar(rule) else dislike)(rule) for rule in search.proposals()]
        proposals = steered(search, feedback)
        assert not {rule.id for rule in proposals} & {each.rule.id for each in feedback}
    assert share(proposals, is_polar) >= 0.6 > 0.4 >= share(unguided, is_polar)
    for rule in search.rules() + proposals:
        assert rule == search.task.score(rule.conditions, rule.labels)


def test_a_poor_rule_does_not_win_on_taste(algorithm):
    search = started(algorithm, measure="wracc")
    best = search.rules()[0].quality
    favours = [Leaning(type="favour", column=name) for name in "abcd"]
    steered(search, [*favours, *(like(own_rule(search, **{name: 0.7})) for name in "abcd")], 2)
    assert search.proposals()[0].quality > best / 4
    assert columns_of(search.proposals()[0]) & (SIZE | POLARITY)


def test_undo_withdraws_the_bias(algorithm):
    search = started(algorithm)
    before = search.rules(), search.proposals()
    first, second = before[1][:2]
    search.steer([dislike(first), like(second), Leaning(type="ban", column="atoms")])
    assert search.proposals() != before[1]
    search.steer([])
    assert (search.rules(), search.proposals()) == before
    assert search.miner.problem.bias is search.space.problem.bias


def test_what_a_pin_pushed_out_returns_when_it_is_undone_later(algorithm):
    search = started(algorithm)
    best = search.rules()[0].quality
    steered(search, [Pin(type="pin", condition=Interval(column="d", max=0.3))])
    assert search.rules()[0].quality < best
    search.steer([])
    assert search.rules()[0].quality >= best


def test_a_banned_column_never_returns(algorithm):
    search = started(algorithm)
    favourite = search.proposals()[0]
    banned = columns_of(favourite)
    search.steer([like(favourite), *(Leaning(type="ban", column=name) for name in banned)])
    for _ in range(25):
        new = [rule for rule in search.rules() + search.proposals() if rule != favourite]
        assert new and not any(columns_of(rule) & banned for rule in new)
        search.step()


def test_a_label_can_be_banned_or_favoured(algorithm):
    def labels_after(kind, label):
        proposals = steered(started(algorithm, target=None), [Leaning(type=kind, label=label)])
        return [rule.labels[0] for rule in proposals]

    assert set(labels_after("ban", "rose")) == {"musk"}
    assert labels_after("favour", "musk")[0] == "musk"
    assert labels_after("favour", "rose")[0] == "rose"


def test_a_favoured_column_is_put_to_work(algorithm):
    def needs_donors(rule):
        rest = [each for each in rule.conditions if each.column != "donors"]
        return rule.support < 0.85 * search.task.score(rest, rule.labels).support

    search = started(algorithm)
    before = share(search.proposals(), needs_donors)
    assert share(steered(search, [Leaning(type="favour", column="donors")]), needs_donors) > before


def test_every_new_rule_holds_the_pins(algorithm):
    search = started(algorithm)
    pinned = [OneOf(column="colour", values=("red",)), Interval(column="a", min=0.2)]
    search.steer([Pin(type="pin", condition=each) for each in pinned])
    for rules in (search.rules(), next_round(search).rules()):
        assert rules
        for rule in rules:
            assert set(pinned) <= set(rule.conditions) and len(rule.conditions) <= 3
            assert rule == search.task.score(rule.conditions, rule.labels)


def test_the_search_goes_on_from_a_rule_of_ones_own(algorithm):
    def nearest(rules):
        return max(jaccard(rule.matches(DATASET), own.matches(DATASET)) for rule in rules)

    search = started(algorithm)
    own = own_rule(search, oxygens=0.8, b=0.4)
    assert nearest(search.proposals()) < 0.5
    proposals = steered(search, [Seed(type="seed", rule=own)])
    assert nearest(proposals[:1]) > 0.5
    assert proposals[0].quality > own.quality


def test_already_known_sends_the_search_to_the_other_positives(algorithm):
    def new_hits(rule):
        hits = rule.matches(DATASET) & MUSK
        return (hits & ~known.matches(DATASET)).sum() > hits.sum() / 2

    search = started(algorithm)
    known = own_rule(search, volume=0.8)
    assert share(search.proposals()[:5], new_hits) <= 0.4
    assert share(steered(search, [dislike(known, "known")])[:5], new_hits) == 1


def test_the_other_reasons_each_act_on_what_they_name(algorithm):
    def after(*reason):
        search = started(algorithm)
        return steered(search, [dislike(own_rule(search, atoms=0.8, a=0.01, b=0.01), *reason)])[:5]

    large = DATASET.column("atoms").values >= 0.8
    assert not any("atoms" in columns_of(rule) for rule in after("descriptor", "atoms"))
    assert all(len(rule.conditions) < 3 for rule in after("too_long"))
    assert all(large[rule.matches(DATASET)].mean() < 0.4 for rule in after("molecules"))


def test_refused_feedback_changes_nothing(algorithm):
    search, twin = started(algorithm), started(algorithm)
    feedback = [like(search.proposals()[1])]
    search.steer(feedback)
    with pytest.raises(InputError):
        search.steer([dislike(search.proposals()[0]), Leaning(type="ban", column="nothing")])
    assert next_round(search).proposals() == steered(twin, feedback)


def test_insight_explains_every_proposal_and_changes_nothing(algorithm):
    search, twin = started(algorithm), started(algorithm)
    assert search.insight()["learned"] == search.insight()["tastes"] == []
    feedback = [Leaning(type="favour", column="donors"), Leaning(type="ban", column="mass")]
    search.steer(feedback)
    search.insight()
    proposals, insight = next_round(search).proposals(), search.insight()
    assert proposals == steered(twin, feedback)
    assert json.loads(json.dumps(insight, allow_nan=False)) == insight
    assert insight["learned"] == ["You favour rules on donors.", "No new rule uses mass."]
    assert [(each["name"], each["weight"] > 0) for each in insight["tastes"]] == [
        ("mass", False),
        ("donors", True),
    ]
    assert list(insight["reasons"]) == [rule.id for rule in proposals]
    assert "donors" in insight["reasons"][proposals[0].id]
    tree = insight["tree"]
    assert bool(tree) == (algorithm == "mcts")
    if tree:
        assert tree[0]["visits"] == search.iterations
        for node in tree[1:]:
            assert node["parent"] < node["id"]
            assert 0 < node["visits"] <= tree[node["parent"]]["visits"]


def test_a_numeric_target_is_steered_too(algorithm):
    search = started(algorithm, target="mass", measure=None)
    low = [rule for rule in search.rules() if rule.direction == "low"]
    high = [rule for rule in search.rules() if rule.direction == "high"]
    assert low and high
    proposals = steered(search, [*map(like, low), *map(dislike, high)])
    assert proposals[0].direction == "low"
    assert search.insight()["learned"]
