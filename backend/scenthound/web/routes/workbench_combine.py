"""The workbench's calls on several rules: their union, the next rule, and the Pareto front."""

from typing import TYPE_CHECKING

from fastapi import APIRouter

from scenthound.analysis.rules import Rule
from scenthound.analysis.settings import Settings
from scenthound.analysis.unions import regions
from scenthound.analysis.workbench.rows import outcomes, page_of
from scenthound.store.schema import Document
from scenthound.web.bench import (
    PREFIX,
    Bench,
    Conclusion,
    CurrentBench,
    How,
    SomeRules,
    with_sources,
)
from scenthound.web.dependencies import MinableDataset

if TYPE_CHECKING:
    from scenthound.analysis.combine import Combination

router = APIRouter(prefix=PREFIX)
MAX_OFFERED = 50  # of one session's rules, which may be thousands
MAX_NEXT = 5
_FROM_SESSION = ("ignore", "max_conditions", "min_support", "negations", "seed")


class Ticked(SomeRules):
    how: How = None


class FrontWanted(SomeRules):
    max_rules: int = 3


def _settings(bench: Bench) -> Settings:
    """A default search, within the limits on rules of the session that led here."""
    given = bench.session.settings if bench.session else {}
    return Settings.parse({name: given[name] for name in _FROM_SESSION if name in given})


def _source(name: str, settings: Settings) -> Document:
    return {"name": name, "settings": settings.model_dump(mode="json")}


@router.post("/pool")
def pool(body: Conclusion, bench: CurrentBench) -> list[Document]:
    """The saved rules and those of sessions that have this conclusion, counted on these rows."""
    goal, groups = bench.goal(body), []
    for name, rules in bench.known_rules():
        fitting = [rule for rule in rules if set(rule["labels"]) == set(goal.labels)]
        scored = [
            with_sources(goal.score(Rule.model_validate(rule).conditions), rule["sources"])
            for rule in fitting[:MAX_OFFERED]
        ]
        groups.append({"name": name, "rules": scored})
    return [group for group in groups if group["rules"]]


@router.post("/union")
def union(body: Ticked, bench: CurrentBench) -> Document:
    found = bench.rule_set(body)
    goal = found.goal
    if body.how:
        bench.log("combine", found.rules, how=body.how, **found.counts.to_json())
    groups = outcomes(found.cover, goal.positives)
    return {
        "rules": found.rules,
        "goal": goal.name,
        "counts": found.counts.to_json(),
        "regions": regions([rule.matches(goal.dataset) for rule in found.rules], goal.positives),
        "groups": {name: page_of(goal.dataset, rows) for name, rows in groups.items()},
    }


@router.post("/next")
async def mine_uncovered(body: SomeRules, bench: CurrentBench, _: MinableDataset) -> list[Document]:
    return await bench.services.compute(_mine_uncovered, body, bench)


def _mine_uncovered(body: SomeRules, bench: Bench) -> list[Document]:
    from scenthound.analysis.combining.covering import check_combinable, next_rules

    found, settings = bench.rule_set(body), _settings(bench)
    goal = found.goal
    check_combinable(goal)
    rules = next_rules(goal, settings, found.rules)[:MAX_NEXT]
    source = _source("search on the uncovered rows", settings)
    return [
        {
            "rule": with_sources(rule, [source]),
            "adds": goal.counts(rule.matches(goal.dataset) & ~found.cover).to_json(),
            "f1": goal.counts(rule.matches(goal.dataset) | found.cover).f1,
        }
        for rule in rules
    ]


@router.post("/front")
async def front(body: FrontWanted, bench: CurrentBench, _: MinableDataset) -> Document:
    """Of the rules in the body together with those that the searches find.

    All come back marked as mined here: the page knows where its own rules came from.
    """
    return await bench.services.compute(_front, body, bench)


def _front(body: FrontWanted, bench: Bench) -> Document:
    from scenthound.analysis.combining.trade_offs import find_trade_offs

    known, settings = bench.rule_set(body), _settings(bench)
    fitted = _fit(body, bench, no_validate=True).rules
    recommended = [known.goal.score(rule.conditions) for rule in fitted]
    found = find_trade_offs(known.goal, settings, body.max_rules, [*recommended, *known.rules])
    mined = [_source("automatic combination", settings)]
    return found.to_json() | {
        "pool": [with_sources(rule, mined) for rule in found.pool],
        "recommended": [with_sources(rule, mined) for rule in recommended],
    }


@router.post("/judgement")
async def judgement(body: FrontWanted, bench: CurrentBench, _: MinableDataset) -> Document:
    """How the recommended combination holds up in folds and against shuffles. It takes longer."""
    found = await bench.services.compute(_fit, body, bench, no_validate=False)
    return {"validation": found.validation, "notes": found.notes}


def _fit(body: FrontWanted, bench: Bench, no_validate: bool) -> "Combination":
    from scenthound.analysis.combine import combine
    from scenthound.analysis.combining.covering import check_combinable

    goal = bench.goal(body)
    check_combinable(goal, body.max_rules)
    settings = _settings(bench).model_copy(update={"target": goal.name, "no_validate": no_validate})
    return combine(goal.as_one_label(), settings, body.max_rules)
