"""The pages of the main job: choose a dataset, set up a search, watch and steer it."""

from typing import Any

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from scenthound.analysis.settings import Settings
from scenthound.analysis.views.target_choices import possible_targets
from scenthound.datasets.dataset import Dataset
from scenthound.errors import InputError
from scenthound.store.access import Level, datasets_of, level_of, require, sessions_of
from scenthound.store.models import SessionRecord
from scenthound.web.dependencies import (
    AppServices,
    CurrentUser,
    LoadedDataset,
    MaySteer,
    MinableDataset,
    SessionTask,
    ViewedSession,
)
from scenthound.web.rendering import render
from scenthound_miners.measures import MEASURES

RECENT_SESSIONS = 5

router = APIRouter()


def _chosen_settings(dataset: Dataset, stored: dict[str, Any]) -> dict[str, Any]:
    """Less those that were filled in automatically, which must follow a change of target."""
    from scenthound.analysis.task import Task

    basis = {name: stored.get(name) for name in ("target", "algorithm")}
    automatic = Task(dataset, Settings.parse(basis)).settings.model_dump(mode="json")
    return {name: value for name, value in stored.items() if value != automatic.get(name)} | basis


def _groupings(dataset: Dataset) -> dict[str, str]:
    """What a fold may keep together, with its wording."""
    built_in = (
        {"molecule": "molecule", "scaffold": "scaffold"}
        if dataset.structures
        else {"molecule": "automatic"}
    )
    columns = (c for c in dataset.columns if c.kind == "category" or c.role == "identifier")
    return {**built_in, **{column.name: column.name for column in columns}}


@router.get("/")
def home(request: Request, user: CurrentUser, services: AppServices) -> HTMLResponse:
    with services.store.read() as db:
        datasets, sessions = datasets_of(db, user), sessions_of(db, user)[:RECENT_SESSIONS]
        minable = {each.id for each in datasets if level_of(db, user, each) >= Level.STEER}
    return render(
        request, "home.html", user=user, datasets=datasets, minable=minable, sessions=sessions
    )


@router.get("/sessions")
def session_list(request: Request, user: CurrentUser, services: AppServices) -> HTMLResponse:
    with services.store.read() as db:
        sessions = sessions_of(db, user)
    return render(request, "sessions.html", user=user, sessions=sessions)


@router.get("/datasets/{dataset_id}/search")
def new_search(
    request: Request,
    record: MinableDataset,
    dataset: LoadedDataset,
    user: CurrentUser,
    services: AppServices,
    target: str | None = None,
    like: str | None = None,
) -> HTMLResponse:
    """`like` names a session whose settings the form starts with."""
    values = {"target": target}
    if like:
        with services.store.read() as db:
            earlier = require(db, user, SessionRecord, like, Level.VIEW)
        values = _chosen_settings(dataset, earlier.settings)
    return render(
        request,
        "search.html",
        record=record,
        dataset=dataset,
        noun=dataset.noun,
        targets=possible_targets(dataset),
        groupings=_groupings(dataset),
        model=Settings,
        measures={name: f"{each.title}: {each.meaning}" for name, each in MEASURES.items()},
        values=values,
        compiling=services.host.compiling,
    )


@router.get("/sessions/{session_id}")
def live_view(
    request: Request,
    session: ViewedSession,
    task: SessionTask,
    may_steer: MaySteer,
    user: CurrentUser,
    services: AppServices,
) -> HTMLResponse:
    dataset, settings = task.dataset, task.settings
    numeric = task.is_numeric
    several_labels = settings.target is None or settings.max_labels > 1
    with services.store.read() as db:
        others = [s for s in sessions_of(db, user, session.dataset_id) if s.id != session.id]
    live = {
        "id": session.id,
        "datasetId": session.dataset_id,
        "settings": settings.model_dump(mode="json"),
        "noun": dataset.noun,
        "numeric": numeric,
        "overallMean": task.score((), ()).mean if numeric else None,
        "severalConclusions": settings.direction == "both" if numeric else several_labels,
        "maySteer": may_steer,
    }
    subjects = {
        "column": [column.name for column in dataset.descriptors],
        "label": list(dataset.labels) if several_labels and not numeric else [],
    }
    return render(
        request,
        "live.html",
        session=session,
        live=live,
        subjects=subjects,
        others=others,
        notes=task.notes,
    )


@router.get("/sessions/{session_id}/compare")
def comparison(
    request: Request,
    session: ViewedSession,
    task: SessionTask,
    other: str,
    user: CurrentUser,
    services: AppServices,
) -> HTMLResponse:
    with services.store.read() as db:
        second = require(db, user, SessionRecord, other, Level.VIEW)
    if second.dataset_id != session.dataset_id or second.id == session.id:
        raise InputError("Choose two different sessions on the same dataset.")
    facts = {"ids": [session.id, second.id], "noun": task.dataset.noun}
    return render(request, "compare.html", sessions=[session, second], facts=facts)
