"""The workbench's calls on one rule: its counts, its rows, its surroundings and changes to it."""

from dataclasses import asdict

import numpy as np
from fastapi import APIRouter
from pydantic import Field

from scenthound.analysis.conditions import Condition, cover_of
from scenthound.analysis.parsing import parse_rule
from scenthound.analysis.rules import Rule
from scenthound.analysis.views.histograms import histogram
from scenthound.analysis.views.scatter import Cloud, backdrop, outcome_clouds
from scenthound.analysis.workbench import inspection
from scenthound.analysis.workbench.rows import Outcome, near_misses, outcomes, page_of, view_rows
from scenthound.store.refusals import NotFound
from scenthound.store.schema import Document
from scenthound.web.bench import (
    PREFIX,
    Conclusion,
    Conditions,
    CurrentBench,
    How,
    OneRule,
    SomeRules,
    with_sources,
)

router = APIRouter(prefix=PREFIX)


class Typed(Conclusion):
    text: str = Field(max_length=20_000)


class Edit(OneRule):
    how: How = None


class RowsWanted(SomeRules):
    outcome: Outcome
    offset: int = Field(0, ge=0)


class RowWanted(SomeRules):
    row: int
    conditions: Conditions


class OnColumn(Conclusion):
    column: str
    conditions: Conditions = ()


class OnAxes(OneRule):
    x: str
    y: str
    backdrop: bool = False


@router.post("/parse")
def parse(body: Typed, bench: CurrentBench) -> Rule:
    """A rule without a conclusion gets the one in the body."""
    conditions, labels, direction = parse_rule(body.text, bench.dataset)
    conclusion = Conclusion(labels=list(labels), direction=direction) if labels else body
    return bench.goal(conclusion).score(conditions)


@router.post("/rule")
def inspect_rule(body: Edit, bench: CurrentBench) -> Document:
    goal, conditions = bench.goal(body), body.conditions
    rule, cover = goal.score(conditions), goal.cover(conditions)
    groups = outcomes(cover, goal.positives)
    groups["near misses"] = near_misses(goal.dataset, conditions, goal.positives)
    if body.how:
        bench.log("edit", [rule], how=body.how)
    return {
        "rule": rule,
        "goal": goal.name,
        "counts": goal.counts(cover).to_json(),
        "effects": inspection.effects(goal, conditions),
        "groups": {name: page_of(goal.dataset, rows, conditions) for name, rows in groups.items()},
    }


@router.post("/rows")
def more_rows(body: RowsWanted, bench: CurrentBench) -> Document:
    found = bench.rule_set(body)
    goal, conditions = found.goal, found.rules[0].conditions if len(found.rules) == 1 else ()
    if body.outcome == "near misses":
        places = near_misses(goal.dataset, conditions, goal.positives)
    else:
        places = outcomes(found.cover, goal.positives)[body.outcome]
    return page_of(goal.dataset, places, conditions, body.offset)


@router.post("/row")
def one_row(body: RowWanted, bench: CurrentBench) -> Document:
    """With its values, and the rules that cover it: of those in the body, saved, or in sessions."""
    places = np.flatnonzero(bench.dataset.row_numbers == body.row)[:1]
    if not len(places):
        raise NotFound(f"There is no row {body.row} here.")
    alone = bench.dataset.take(places)
    goal = bench.goal(body)
    at_hand = [
        with_sources(goal.score(draft.conditions), draft.sources)
        for draft in body.rules
        if cover_of(draft.conditions, alone).all()
    ]
    known = (rule for _, rules in bench.known_rules() for rule in rules)
    covering = [*at_hand, *(r for r in known if Rule.model_validate(r).matches(alone).all())]
    return asdict(view_rows(bench.dataset, places, body.conditions)[0]) | {
        "values": {column.name: column.texts()[0] for column in alone.columns},
        "covering": list({rule["id"]: rule for rule in covering}.values()),
    }


@router.post("/histogram")
def column_histogram(body: OnColumn, bench: CurrentBench) -> Document:
    goal = bench.goal(body)
    counted = histogram(goal.dataset, body.column, goal.positives, goal.name)
    real = set(goal.dataset.column(body.column).categories)  # the last bar may be many together
    return asdict(counted) | {"choices": [c for c in counted.categories or () if c in real]}


@router.post("/scatter")
def scatter(body: OnAxes, bench: CurrentBench) -> list[Cloud]:
    goal = bench.goal(body)
    clouds = outcome_clouds(goal, goal.cover(body.conditions), body.x, body.y)
    return [backdrop(goal, body.x, body.y), *clouds] if body.backdrop else clouds


@router.post("/enriched")
def enriched(body: OneRule, bench: CurrentBench) -> list[inspection.Enrichment]:
    goal = bench.goal(body)
    return inspection.enriched_labels(goal, goal.cover(body.conditions))


@router.post("/simplify")
def simplify(body: OneRule, bench: CurrentBench) -> Rule:
    from scenthound.analysis.workbench import changes

    return changes.simplify(bench.goal(body), body.conditions)


@router.post("/fit")
def fit(body: OnColumn, bench: CurrentBench) -> Condition:
    from scenthound.analysis.workbench import changes

    return changes.first_try(bench.goal(body), body.conditions, body.column)


@router.post("/improve")
def improve(body: OneRule, bench: CurrentBench) -> object:
    from scenthound.analysis.workbench import changes

    return changes.improvements(bench.goal(body), body.conditions)


@router.post("/stand-ins")
def stand_ins(body: OneRule, bench: CurrentBench) -> object:
    from scenthound.analysis.workbench import changes

    return changes.stand_ins(bench.goal(body), body.conditions)
