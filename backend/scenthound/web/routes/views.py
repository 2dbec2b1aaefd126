"""What the pages fetch: histograms, a rule’s rows, structures, the β curve, a rule table."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

import numpy as np
from fastapi import APIRouter, Body, HTTPException, Query, Response

from scenthound.analysis.output.sheets import rule_sheet
from scenthound.analysis.parsing import parse_rule
from scenthound.analysis.rules import Direction, Rule
from scenthound.analysis.views.examples import Group, label_examples, numeric_examples
from scenthound.analysis.views.histograms import Histogram, histogram
from scenthound.datasets.dataset import Mask
from scenthound.datasets.spelling import known_name
from scenthound.web.bench import CurrentBench, SomeRules
from scenthound.web.dependencies import AppServices, LoadedDataset, SessionTask, ViewedSession
from scenthound.web.downloads import attachment

if TYPE_CHECKING:
    from scenthound.analysis.task import Task

router = APIRouter(prefix="/api")


@router.post("/sessions/{session_id}/histogram")
def condition_histogram(task: SessionTask, rule: Rule, column: Annotated[str, Body()]) -> Histogram:
    positives = task.positives(rule.labels)
    if not task.is_numeric:
        return histogram(task.dataset, column, positives, " + ".join(rule.labels))
    if rule.direction == "low":
        return histogram(task.dataset, column, ~positives, f"below the mean {task.target}")
    return histogram(task.dataset, column, positives, f"above the mean {task.target}")


@router.post("/sessions/{session_id}/examples")
def rule_examples(task: SessionTask, rule: Rule) -> list[Group]:
    return _examples(task, rule.matches(task.dataset), rule.labels, rule.direction)


@router.post("/datasets/{dataset_id}/workbench/examples")
def union_examples(body: SomeRules, bench: CurrentBench) -> list[Group]:
    found = bench.rule_set(body)
    return _examples(found.goal.task, found.cover, found.goal.labels, found.goal.direction)


def _examples(
    task: "Task", cover: Mask, labels: Sequence[str], direction: Direction | None
) -> list[Group]:
    if task.is_numeric:
        target = task.dataset.column(str(task.target))
        return numeric_examples(task.dataset, cover, target, high=direction != "low")
    return label_examples(task.dataset, cover, task.positives(labels))


@router.post("/sessions/{session_id}/typed-rule")
def typed_rule(task: SessionTask, text: Annotated[str, Body(embed=True, max_length=5000)]) -> Rule:
    """Without an arrow, the rule concludes on the session's target."""
    statement = parse_rule(text, task.dataset)
    written = statement.labels or ([task.target] if task.target else [])
    labels = [known_name("label", name, task.labels or [str(task.target)]) for name in written]
    return task.score(statement.conditions, labels, statement.direction)


@router.get("/sessions/{session_id}/rules.csv")
async def rule_table(record: ViewedSession, services: AppServices) -> Response:
    async with services.host.open(record.id) as live:
        rules = [rule.model_dump(mode="json") for rule in live.frame.rules]
    name = "rules-model-labelled.csv" if record.dataset.model_labelled else "rules.csv"
    return attachment(rule_sheet(rules).to_csv_file(), name, "text/csv")


@router.post("/datasets/{dataset_id}/beta")
def beta(
    dataset: LoadedDataset,
    x_beta: Annotated[float | None, Body()] = None,
    l_beta: Annotated[float | None, Body()] = None,
) -> object:
    from scenthound.analysis.views.beta_curve import beta_curve

    return beta_curve(dataset, x_beta, l_beta)


@router.get("/datasets/{dataset_id}/rows/{row_number}/drawing.svg")
def drawing(
    dataset: LoadedDataset, row_number: int, mark: Annotated[list[str] | None, Query()] = None
) -> Response:
    """The atoms that the `mark` columns count are coloured."""
    from scenthound.datasets.chemistry.drawing import draw

    rows = np.flatnonzero(dataset.row_numbers == row_number)
    if dataset.structures is None or not len(rows):
        raise HTTPException(404, f"Row {row_number} has no structure.")
    picture = draw(dataset.structures.values[rows[0]], map(dataset.column, mark or ()))
    headers = {"Cache-Control": "private, max-age=3600"}
    return Response(picture, media_type="image/svg+xml", headers=headers)
