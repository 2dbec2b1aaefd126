"""A stored dataset: its labels, distributions, molecules, import report and original files."""

from dataclasses import asdict
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import HTMLResponse

from scenthound.analysis.views.histograms import Histogram, histogram
from scenthound.analysis.views.overview import (
    Cooccurrence,
    Rows,
    cooccurrence,
    find_rows,
    positives_of,
)
from scenthound.store.access import Level, level_of, sessions_of
from scenthound.web.dependencies import AppServices, CurrentUser, LoadedDataset, ViewedDataset
from scenthound.web.downloads import attachment
from scenthound.web.rendering import render

router = APIRouter()


@router.get("/datasets/{dataset_id}")
def dataset_page(
    request: Request,
    record: ViewedDataset,
    dataset: LoadedDataset,
    user: CurrentUser,
    services: AppServices,
) -> HTMLResponse:
    with services.store.read() as db:
        level, sessions = level_of(db, user, record), sessions_of(db, user, record.id)
    plotted = [each for each in dataset.columns if each.kind in ("numeric", "category")]
    plotted.sort(key=lambda column: column.role != "descriptor")
    facts = {
        "id": record.id,
        "rows": dataset.rows,
        "drawn": dataset.structures is not None,
        "columns": [{"name": each.name, "definition": each.definition} for each in plotted],
        "report": [asdict(finding) for finding in dataset.report],
    }
    return render(
        request,
        "dataset.html",
        record=record,
        dataset=dataset,
        facts=facts,
        user=user,
        sessions=sessions,
        may_mine=level >= Level.STEER,
        owns=level >= Level.OWN,
        originals=services.datasets.original_names(record.id),
    )


@router.get("/api/datasets/{dataset_id}/cooccurrence")
def label_cooccurrence(dataset: LoadedDataset) -> Cooccurrence:
    return cooccurrence(dataset)


@router.get("/api/datasets/{dataset_id}/distribution")
def distribution(dataset: LoadedDataset, column: str, label: str = "") -> Histogram:
    return histogram(dataset, column, positives_of(dataset, label) if label else None, label)


@router.get("/api/datasets/{dataset_id}/rows")
def rows(
    dataset: LoadedDataset,
    label: Annotated[list[str] | None, Query()] = None,
    name: str = "",
    offset: Annotated[int, Query(ge=0, le=10**9)] = 0,
) -> Rows:
    return find_rows(dataset, label or [], name, offset)


@router.get("/api/datasets/{dataset_id}/original")
def original_file(record: ViewedDataset, name: str, services: AppServices) -> Response:
    return attachment(services.datasets.original(record.id, name), name)
