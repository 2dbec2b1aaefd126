"""The workbench's page."""

from typing import Annotated

import numpy as np
from fastapi import APIRouter, Query, Request
from fastapi.responses import HTMLResponse

from scenthound.analysis.parsing import parse_rule
from scenthound.analysis.views.histograms import bulk
from scenthound.datasets.chemistry.colours import MARK_COLOURS
from scenthound.datasets.dataset import Column, Dataset
from scenthound.errors import InputError
from scenthound.store.access import Level, level_of, sessions_of
from scenthound.store.schema import Document
from scenthound.web.bench import Bench, Conclusion, CurrentBench, source_of, with_sources
from scenthound.web.rendering import render
from scenthound.web.routes.workbench_keep import MAX_NAME

router = APIRouter()
_FEW_CATEGORIES = 12


@router.get("/datasets/{dataset_id}/workbench")
def workbench(
    request: Request,
    bench: CurrentBench,
    rule: Annotated[list[str] | None, Query()] = None,
    target: str | None = None,
) -> HTMLResponse:
    """Several rules arrive ticked, as a combination."""
    from scenthound.analysis.combining.covering import MAX_RULES

    dataset, session = bench.dataset, bench.session
    goals = _goals(dataset)
    best = [session.best_rule] if session and session.best_rule else []
    statements = [parse_rule(text, dataset) for text in rule or best]
    named = [
        Conclusion(labels=list(s.labels), direction=s.direction) for s in statements if s.labels
    ]
    if target := target or (session.settings.get("target") if session else None):
        named.append(Conclusion(labels=[target]))
    if not (named or goals):
        raise InputError("This dataset has no label or number that a rule could explain.")
    goal = bench.goal([*named, *goals][0])
    sources = [source_of(session)] if session else []
    values = {
        "dataset": bench.record.id,
        "session": session and {"id": session.id},
        "noun": dataset.noun,
        "structures": dataset.structures is not None,
        "longestName": MAX_NAME,
        "markColours": MARK_COLOURS,
        "columns": [_column(c) for c in dataset.columns if c.kind in ("numeric", "category")],
        "goals": [each.model_dump() for each in goals],
        "steerable": _steerable(bench),
        "start": [with_sources(goal.score(s.conditions), sources) for s in statements]
        or [with_sources(goal.score([]), [])],
    }
    return render(
        request,
        "workbench/page.html",
        record=bench.record,
        session=session,
        rows=dataset.rows,
        noun=dataset.noun,
        values=values,
        most_rules=MAX_RULES,
    )


def _goals(dataset: Dataset) -> list[Conclusion]:
    """The labels that tell rows apart; in a table without any, its categories and numbers."""
    labels = sorted(dataset.labels, key=str.casefold)
    goals = [Conclusion(labels=[n]) for n in labels if 0 < dataset.labels[n].sum() < dataset.rows]
    if goals:
        return goals
    for column in reversed(dataset.columns):
        if 1 < len(column.categories) <= _FEW_CATEGORIES:
            goals += [Conclusion(labels=[f"{column.name}={each}"]) for each in column.categories]
        elif column.kind == "numeric" and not column.family and _varies(column):
            goals += [Conclusion(labels=[column.name], direction=way) for way in ("high", "low")]
    return goals


def _varies(column: Column) -> bool:
    values = column.values[column.present]
    return bool(len(values) and values.min() < values.max())


def _column(column: Column) -> Document:
    described: Document = {
        "name": column.name,
        "kind": column.kind,
        "family": column.family,
        "definition": column.definition,
        "marked": bool(column.smarts) or column.family == "rings",
        "offered": column.role == "descriptor" and _varies(column),
    }
    values = column.values[column.present]
    if column.kind == "numeric" and len(values):
        whole = bool((values == np.floor(values)).all())
        low, high = bulk(values)
        described |= {"low": low, "high": high, "discrete": whole}
    return described


def _steerable(bench: Bench) -> list[Document]:
    """The sessions that a rule can be liked into, the one that led here first."""
    with bench.services.store.read() as db:
        sessions = sessions_of(db, bench.user, bench.record.id)
        mine = [each for each in sessions if level_of(db, bench.user, each) >= Level.STEER]
    here = bench.session and bench.session.id
    live = [each for each in mine if each.state in ("running", "paused") or each.id == here]
    return [{"id": s.id, "name": s.name} for s in sorted(live, key=lambda each: each.id != here)]
