"""A dataset's atlas: its page, its JSON and report, and starting and stopping the work."""

from typing import TYPE_CHECKING, Annotated, Literal
from urllib.parse import urlencode

from fastapi import APIRouter, Query, Request
from fastapi.responses import HTMLResponse
from pydantic import BaseModel, Field

from scenthound.analysis.settings import Settings
from scenthound.errors import InputError
from scenthound.store.access import Level, level_of
from scenthound.store.models import DatasetRecord
from scenthound.store.schema import Document
from scenthound.store.validation import StoredLabels
from scenthound.web.background import THREADS, Background, Job, background_lifespan
from scenthound.web.dependencies import AppServices, CurrentUser, MinableDataset, ViewedDataset
from scenthound.web.downloads import saved_as
from scenthound.web.rendering import render
from scenthound.web.services import Services

if TYPE_CHECKING:
    from scenthound.analysis.atlas.result import Atlas, Line

router = APIRouter(lifespan=background_lifespan("atlases"))
_API = "/api/datasets/{dataset_id}/atlas"


class AtlasOptions(BaseModel, frozen=True):
    """They name an atlas, in the query of each call."""

    min_positives: int = Field(20, ge=1)
    max_rules: int = Field(3, ge=1, le=12)
    max_conditions: int = Field(3, ge=1, le=10)
    folds_by: Literal["molecule", "scaffold"] = "molecule"
    target: str | None = None

    @property
    def settings(self) -> Settings:
        own = self.model_dump(include={"max_conditions", "folds_by", "target"})
        return Settings(**own, threads=THREADS)

    def stored(self, services: Services, dataset_id: str) -> StoredLabels:
        from scenthound.analysis.search import ENGINE_VERSION

        limits = f"{self.max_rules} rules, {self.max_conditions} conditions, by {self.folds_by}"
        recipe = f"{limits}, engine {ENGINE_VERSION}"
        return StoredLabels(services.store, dataset_id, recipe)


Options = Annotated[AtlasOptions, Query()]


def _jobs(request: Request) -> Background:
    jobs: Background = request.app.state.atlases
    return jobs


def _so_far(
    request: Request, services: Services, record: DatasetRecord, options: AtlasOptions
) -> "tuple[Atlas, Document]":
    from scenthound.analysis.atlas.mapping import labels_to_map
    from scenthound.analysis.atlas.result import Atlas

    job, dataset = _jobs(request).find((record.id, options)), services.datasets.get(record.id)
    labels = labels_to_map(dataset, options.settings, options.min_positives, options.max_rules)
    found = Atlas(dataset, labels, options.stored(services, record.id).read())
    status = job.to_json() if job else {"state": "stopped" if found.unfinished else "finished"}
    return found, status | {"done": len(found.labels), "total": len(labels)}


@router.get(_API)
def atlas_so_far(
    request: Request, record: ViewedDataset, options: Options, services: AppServices
) -> Document:
    found, status = _so_far(request, services, record, options)
    return found.to_json() | status


@router.post(_API, status_code=202)
def start_atlas(
    request: Request, record: MinableDataset, options: Options, services: AppServices
) -> Document:
    """Labels that are finished, under any `min_positives`, are not done again."""
    from scenthound.analysis.atlas.mapping import atlas
    from scenthound.analysis.batch import Batch

    def work(job: Job) -> None:
        atlas(
            services.datasets.get(record.id),
            options.settings,
            options.min_positives,
            options.max_rules,
            Batch(services.config.scheduler, job.on_progress),
            options.stored(services, record.id),
        )

    if _so_far(request, services, record, options)[0].unfinished:
        _jobs(request).start((record.id, options), work)
    return atlas_so_far(request, record, options, services)


@router.post(f"{_API}/stop", status_code=204)
def stop_atlas(request: Request, record: MinableDataset, options: Options) -> None:
    if job := _jobs(request).find((record.id, options)):
        job.stopping = True


@router.get(f"{_API}/report")
def atlas_report(
    request: Request, record: ViewedDataset, options: Options, services: AppServices
) -> HTMLResponse:
    report = _so_far(request, services, record, options)[0].to_html()
    return HTMLResponse(report, headers=saved_as("atlas.html"))


@router.get("/datasets/{dataset_id}/atlas")
def atlas_page(
    request: Request,
    record: ViewedDataset,
    options: Options,
    user: CurrentUser,
    services: AppServices,
) -> HTMLResponse:
    def workbench(line: "Line") -> str:
        query = {"target": line.label, "rule": [rule.text for rule in line.rules]}
        return f"/datasets/{record.id}/workbench?{urlencode(query, doseq=True)}"

    with services.store.read() as db:
        may_mine = level_of(db, user, record) >= Level.STEER
    try:
        found, status = _so_far(request, services, record, options)
    except InputError as refusal:  # the form stays, so that the options can be changed
        found, status = None, {"state": "refused", "error": str(refusal)}
    return render(
        request,
        "atlas.html",
        record=record,
        has_structures=services.datasets.get(record.id).structures is not None,
        options=options,
        query=urlencode(options.model_dump(exclude_none=True)),
        atlas=found,
        status=status,
        may_mine=may_mine,
        workbench=workbench,
    )
