"""The preference model in plain words: what it has learned, and why it offers a rule."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

import numpy as np

from scenthound.analysis.conditions import quote
from scenthound.analysis.steering.preference import FIRST_PROFILE, Preference
from scenthound.analysis.steering.proposals import Proposal, likeness
from scenthound.analysis.steering.steering import Steering

Kind = Literal["column", "family", "label", "shape", "rows"]

_BARS, _SENTENCES = 12, 4
_SHOWN, _SURE = 0.03, 0.5  # the weights from which a taste is plotted, and stated as a fact
_WORTH_SAYING = 0.12
# For each gauge of a rule's shape, what a rule is when it is high, and when it is low.
_SHAPES = (
    ("long rules", "short rules"),
    ("rules with few false alarms", "rules that allow false alarms"),
    ("rules that miss few positives", "rules on a part of the positives"),
    ("broad rules", "narrow rules"),
)


class Taste(NamedTuple):
    name: str
    kind: Kind
    weight: float  # from -1 to 1
    phrase: str  # completes “You favour …”


def _noun(preference: Preference) -> str:
    return f"{preference.survey.space.task.dataset.noun}s"


def _gauge_taste(preference: Preference, gauge: int, effect: float) -> Taste:
    """Named for the end of the gauge that is liked."""
    if gauge < FIRST_PROFILE:
        name = _SHAPES[gauge][int(effect < 0)]
        return Taste(name, "shape", math.tanh(abs(effect)), name)
    profile = preference.survey.profiles[gauge - FIRST_PROFILE]
    name = f"{_noun(preference)} with {profile.low if effect < 0 else profile.high}"
    return Taste(name, "rows", math.tanh(abs(effect)), f"rules that cover {name}")


def _inferred(preference: Preference) -> Iterator[Taste]:
    survey, groups = preference.survey, preference.groups
    columns, families = preference.column_effects.copy(), defaultdict[str, float](float)
    for name, members, effect in zip(*groups[:2], preference.group_effects, strict=True):
        if members.sum() == 1:
            columns[members] += effect
        else:
            families[name] += effect
    for column, effect in zip(survey.columns, columns.tolist(), strict=False):
        yield Taste(column.name, "column", math.tanh(effect), f"rules on {quote(column.name)}")
    for name, effect in families.items():
        yield Taste(name, "family", math.tanh(effect), f"rules on {name}")
    if len(survey.space.labels) > 1:
        for label, effect in zip(survey.space.labels, preference.label_effects, strict=True):
            if label != survey.space.task.target:
                about = f"{label} values" if survey.space.task.is_numeric else quote(label)
                yield Taste(label, "label", math.tanh(effect), f"rules about {about}")
    for gauge in np.unique(preference.steps.gauges).tolist():
        effects = preference.step_effects[preference.steps.gauges == gauge]
        yield _gauge_taste(preference, gauge, float(effects.sum()))


def tastes(steering: Steering) -> list[Taste]:
    """The strongest first."""
    if steering.is_neutral:
        return []
    preference, statements = steering.preference, steering.statements
    said = [
        Taste(str(ban.label), "label", -1.0, "")
        if ban.column is None
        else Taste(ban.column, "column", -1.0, "")
        for ban in statements.bans
    ]
    banned = {taste[:2] for taste in said}
    if preference.too_long:
        said.append(Taste(f"{preference.too_long[0]} or more conditions", "shape", -0.85, ""))
    if preference.unwanted:
        said.append(Taste(f"{_noun(preference)} that you turned down", "rows", -0.9, ""))
    if preference.known:
        said.append(Taste(f"{_noun(preference)} that known rules explain", "rows", -0.95, ""))
    if statements.liked:
        liked = preference.parts(steering.sketch(statements.liked))["resemblance"].mean()
        name = f"{_noun(preference)} of the rules you liked"
        said.append(Taste(name, "rows", math.tanh(liked), f"rules that cover the {name}"))
    every = [*said, *(taste for taste in _inferred(preference) if taste[:2] not in banned)]
    strong = [taste for taste in every if abs(taste.weight) >= _SHOWN]
    return sorted(strong, key=lambda taste: -abs(taste.weight))[:_BARS]


def learned(steering: Steering, strongest: Sequence[Taste]) -> list[str]:
    if steering.is_neutral:
        return []
    statements, preference = steering.statements, steering.preference
    sentences = [
        f"You {'' if abs(taste.weight) >= _SURE else 'seem to '}"
        f"{'favour' if taste.weight > 0 else 'avoid'} {taste.phrase}."
        for taste in strongest
        if taste.phrase and abs(taste.weight) >= _WORTH_SAYING
    ][:_SENTENCES]
    if statements.ratings and not sentences and not all(each.reason for each in statements.ratings):
        sentences.append("Your ratings show no clear pattern yet.")
    sentences += [f"Every new rule holds {condition.text}." for condition in statements.pinned]
    sentences += [
        f"No new rule is about {quote(str(ban.label))}."
        if ban.column is None
        else f"No new rule uses {quote(ban.column)}."
        for ban in statements.bans
    ]
    noun = _noun(preference)
    if preference.too_long:
        sentences.append(f"Rules with {preference.too_long[0]} or more conditions count for less.")
    if preference.unwanted:
        sentences.append(f"The search avoids the {noun} of the rules you turned down for them.")
    if preference.known:
        sentences.append(f"The search looks for the {noun} that the known rules leave out.")
    if seeds := len(statements.seeds):
        start = statements.seeds[0].text if seeds == 1 else f"{seeds} given rules"
        sentences.append(f"The search goes on from {start}.")
    if earlier := len(statements.earlier_ratings) + len(statements.earlier_leanings):
        sentences.append(f"Hints taken from earlier sessions: {earlier}.")
    return sentences


def reasons(steering: Steering, proposals: Sequence[Proposal]) -> dict[str, str]:
    """By rule id: the part of the model that does most for the rule."""
    by_quality = "Among the best scores found"
    if steering.is_neutral or not proposals:
        return {each.rule.id: by_quality for each in proposals}
    preference, statements = steering.preference, steering.statements
    sketches = steering.sketch([each.rule for each in proposals])
    parts = preference.parts(sketches)
    akin = np.zeros(len(proposals))
    if statements.liked:
        akin = likeness(sketches, steering.sketch(statements.liked)).max(axis=1)
    fallback = "Scores well, and holds what you pinned" if statements.pinned else by_quality
    answers = {}
    for place, (rule, explores) in enumerate(proposals):
        own = {name: part[place] for name, part in parts.items()}
        options = [(_WORTH_SAYING, fallback), *_merits(preference, sketches.columns[place], own)]
        options.append((0.3 * akin[place], "Resembles a rule you liked"))
        answers[rule.id] = (
            "Unlike what you have rated: worth a look" if explores else max(options)[1]
        )
    return answers


def _merits(
    preference: Preference, columns: np.ndarray, parts: dict[str, np.ndarray]
) -> Iterator[tuple[float, str]]:
    survey, noun = preference.survey, _noun(preference)
    for column, effect in zip(columns.tolist(), parts["columns"].tolist(), strict=True):
        if column >= 0:
            effect += parts["groups"] @ preference.groups.members[:, column]
            yield effect, f"Uses {quote(survey.columns[column].name)}, which suits your hints"
    for place in np.flatnonzero((preference.group_effects < 0) & (parts["groups"] == 0)):
        yield -preference.group_effects[place], f"Does without {preference.groups.names[place]}"
    for label in np.flatnonzero(parts["labels"]).tolist() if len(survey.space.labels) > 1 else ():
        yield parts["labels"][label], f"About {survey.space.labels[label]}, which you favour"
    # A step with a negative effect does something for the rules that stay below its bar.
    gains = parts["steps"] - np.minimum(preference.step_effects, 0)
    for gauge in np.unique(preference.steps.gauges).tolist():
        own = preference.steps.gauges == gauge
        taste = _gauge_taste(preference, gauge, float(preference.step_effects[own].sum()))
        yield gains[own].sum(), f"You favour {taste.name}"
    yield parts["resemblance"].sum(), f"Covers {noun} of rules you liked"
    yield parts["seeds"].sum(), "Close to a rule that the search started from"
    if preference.known:
        yield parts["known"].sum(), f"Finds {noun} that the known rules leave out"
    if preference.unwanted:
        yield parts["unwanted"].sum(), f"Avoids the {noun} that you turned down"
    if preference.too_long:
        yield parts["too_long"].sum(), "Shorter than the rule you found too long"
