"""The model alone: what it makes of ratings of rules written by hand."""

import itertools

import numpy as np
import pytest

from scenthound.analysis.conditions import Interval
from scenthound.analysis.feedback import Leaning
from scenthound.analysis.rules import Rule
from scenthound.analysis.settings import Settings
from scenthound.analysis.space import Space
from scenthound.analysis.steering.explanations import learned, tastes
from scenthound.analysis.steering.steering import Steering
from scenthound.analysis.task import Task
from tests.steering.tables import DATASET, dislike, like

SPACE = Space(Task(DATASET, Settings(measure="f1")))


def rule(label="musk", **lowest):
    conditions = [Interval(column=name, min=bound) for name, bound in lowest.items()]
    return SPACE.task.score(conditions, [label])


def taste(feedback, *rules, prior=()):
    steering = Steering(SPACE, feedback, prior)
    return steering.preference.taste(steering.sketch(rules))


def on(name, label="musk"):
    return [rule(label, **{name: 0.5, other: 0.4}) for other in "abc"]


FOR_POLARITY = [*map(like, on("oxygens") + on("dipole")), *map(dislike, on("mass") + on("atoms"))]


def test_it_generalises_to_columns_of_the_same_family_that_nobody_rated():
    donors, volume = taste(FOR_POLARITY, rule(donors=0.6, d=0.3), rule(volume=0.6, d=0.3))
    assert donors > 0.3 > -0.3 > volume


def test_it_generalises_by_label():
    feedback = [
        *map(like, on("mass", "rose") + on("d", "rose")),
        *map(dislike, on("mass") + on("d")),
    ]
    rose, musk = taste(feedback, rule("rose", dipole=0.5), rule("musk", dipole=0.5))
    assert rose > 0.5 > -0.5 > musk
    steering = Steering(SPACE, feedback)
    assert "rules about rose." in " ".join(learned(steering, tastes(steering)))


def test_it_generalises_by_length():
    names = ["mass", "oxygens", "a", "b", "c"]
    short = [rule(**{name: 0.6}) for name in names]
    long = [rule(**dict.fromkeys(three, 0.25)) for three in itertools.combinations(names, 3)]
    feedback = [*map(like, short), *map(dislike, long)]
    one, three = taste(feedback, rule(d=0.6), rule(d=0.25, dipole=0.25, atoms=0.25))
    assert one > 0.5 > -0.5 > three


def test_one_wrong_click_does_not_turn_a_taste_round():
    unseen = rule(donors=0.6, d=0.3), rule(volume=0.6, d=0.3)
    for place, right in enumerate(FOR_POLARITY):
        wrong = (dislike if right.type == "like" else like)(right.rule)
        donors, volume = taste([*FOR_POLARITY[:place], wrong, *FOR_POLARITY[place + 1 :]], *unseen)
        assert donors > volume + 0.2


def test_no_amount_of_agreement_passes_the_bound():
    bounds = np.linspace(0.2, 0.8, 60).tolist()
    feedback = [like(rule(oxygens=x)) for x in bounds] + [dislike(rule(mass=x)) for x in bounds]
    feedback.append(Leaning(type="favour", column="oxygens"))
    best, worst = taste(feedback, rule(oxygens=0.55, dipole=0.5), rule(mass=0.55, atoms=0.5))
    assert best == 1
    assert -1 <= worst < -0.5


def test_a_condition_that_cuts_little_earns_nothing_from_a_favoured_column():
    favour = [Leaning(type="favour", column="d")]
    plain, idle, working = taste(favour, rule(a=0.5), rule(a=0.5, d=0.05), rule(a=0.5, d=0.5))
    assert plain == idle < working


def test_a_later_rating_of_a_rule_replaces_the_earlier_one():
    rated, other = rule(mass=0.5), rule(mass=0.7)
    assert taste([dislike(rated), like(rated)], other) == taste([like(rated)], other)


def test_an_earlier_session_counts_but_for_less():
    unseen = rule(donors=0.6, d=0.3), rule(volume=0.6, d=0.3)
    present = -np.diff(taste(FOR_POLARITY, *unseen))
    earlier = -np.diff(taste([], *unseen, prior=FOR_POLARITY))
    assert 0.2 < earlier < present


@pytest.mark.parametrize("foreign", [{"column": "logP"}, {"label": "lemon"}])
def test_what_an_earlier_session_says_of_other_tables_is_skipped(foreign):
    other = Rule(conditions=[Interval(column="logP", min=1)], labels=["musk"], support=9, quality=1)
    prior = [like(other), Leaning(type="ban", **foreign)]
    assert taste([], rule(mass=0.5), prior=prior) == 0
