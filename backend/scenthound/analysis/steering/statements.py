"""Standing feedback, sorted by what it says, and the preference model that it amounts to."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from scenthound.analysis.feedback import Feedback, Leaning, Pin, Rating, Reason, Seed
from scenthound.analysis.rules import Rule
from scenthound.analysis.steering.learning import learn
from scenthound.analysis.steering.preference import Landmark, Preference
from scenthound.analysis.steering.sketches import Sketcher
from scenthound.analysis.steering.survey import Survey
from scenthound.analysis.task import Task
from scenthound.errors import InputError

_NOISE = 0.45  # the variance of a rating of ±1 that is wrong about one time in eight
_EARLIER_NOISE = 1.2  # a rating from another session says less about this one
_RATINGS_LEARNED = 200  # the latest
_SAID = 1.5  # the effect of a taste or a distaste that was said outright
_SAID_EARLIER = 0.7


class Statements:
    """A later rating of a rule, or leaning on a name, replaces an earlier one."""

    def __init__(self, task: Task, feedback: Sequence[Feedback], prior: Sequence[Feedback]) -> None:
        rated = {each.rule.id: each for each in feedback if isinstance(each, Rating)}
        earlier = {each.rule.id: each for each in prior if isinstance(each, Rating)}
        self.ratings = list(rated.values())
        self.earlier_ratings = [
            each for name, each in earlier.items() if name not in rated and _fits(each.rule, task)
        ]
        leanings, earlier_leanings = (
            {(each.column, each.label): each for each in source if isinstance(each, Leaning)}
            for source in (feedback, prior)
        )
        self.leanings = list(leanings.values())
        self.earlier_leanings = [
            each for name, each in earlier_leanings.items() if name not in leanings
        ]
        self.bans = [each for each in self.leanings if each.type == "ban"]
        self.liked = [each.rule for each in self.ratings if each.type == "like"]
        self.seeds = [
            each.rule for each in feedback if isinstance(each, Seed) and each.rule.id not in rated
        ]
        self.pinned = tuple(
            dict.fromkeys(each.condition for each in feedback if isinstance(each, Pin))
        )

    def because(self, reason: Reason) -> list[Rating]:
        """What is known already, and which rows are dull, is not carried between sessions."""
        earlier = self.earlier_ratings if reason in ("descriptor", "too_long") else []
        return [each for each in [*earlier, *self.ratings] if _reason_of(each) == reason]


def _reason_of(rating: Rating) -> Reason | None:
    return rating.reason or (None if rating.column is None else "descriptor")


def _fits(rule: Rule, task: Task) -> bool:
    try:
        rule.matches(task.dataset)
    except InputError:
        return False
    return True


def preference_of(statements: Statements, survey: Survey, sketch: Sketcher) -> Preference:
    plain = [
        (rating, noise)
        for ratings, noise in (
            (statements.earlier_ratings, _EARLIER_NOISE),
            (statements.ratings, _NOISE),
        )
        for rating in ratings
        if rating.type == "like" or _reason_of(rating) is None
    ][-_RATINGS_LEARNED:]
    learned = learn(
        survey,
        sketch([rating.rule for rating, _ in plain]),
        np.array([1.0 if rating.type == "like" else -1.0 for rating, _ in plain]),
        np.array([noise for _, noise in plain]),
    )
    known = sketch([each.rule for each in statements.because("known")])
    seeds = sketch(statements.seeds)
    lengths = (len(each.rule.conditions) for each in statements.because("too_long"))
    return replace(
        _with_leanings(learned, statements),
        too_long=tuple(sorted(max(length, 2) for length in lengths)),
        unwanted=tuple(sketch([each.rule for each in statements.because("molecules")]).covers),
        known=tuple(map(Landmark, known.hit_covers, known.labels)),
        seeds=tuple(map(Landmark, seeds.covers, seeds.labels)),
    )


def _with_leanings(learned: Preference, statements: Statements) -> Preference:
    space = learned.survey.space
    columns, labels = learned.column_effects.copy(), learned.label_effects.copy()
    place_of = space.coding.place_of
    for rating in statements.because("descriptor"):
        names = {rating.column or condition.column for condition in rating.rule.conditions}
        columns[[place_of[name] for name in names if name in place_of]] -= _SAID / len(names)
    for leanings, effect in (
        (statements.earlier_leanings, _SAID_EARLIER),
        (statements.leanings, _SAID),
    ):
        for each in leanings:
            signed = effect if each.type == "favour" else -effect
            if each.column is not None and each.column in place_of:
                columns[place_of[each.column]] += signed
            elif each.label in space.labels:
                labels[space.labels.index(each.label)] += signed
    return replace(learned, column_effects=columns, label_effects=labels)
