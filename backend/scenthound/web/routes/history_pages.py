"""For admins: finding sessions, replaying one, and what the lab likes."""

from typing import Annotated

from fastapi import APIRouter, Query, Request
from fastapi.responses import HTMLResponse, RedirectResponse
from sqlalchemy import select
from sqlalchemy.orm import Session

from scenthound.sessions.logs import logs_of
from scenthound.sessions.tastes import tastes
from scenthound.store import accounts
from scenthound.store.history import count_sessions, find_sessions
from scenthound.store.models import DatasetRecord, User
from scenthound.store.schema import Document
from scenthound.web.dependencies import Admin, AppServices, ViewedSession
from scenthound.web.rendering import render
from scenthound.web.routes.api_history import AdminsFilter

router = APIRouter(prefix="/admin")
PAGE = 50


def _choices(db: Session) -> Document:
    datasets = select(DatasetRecord.id, DatasetRecord.name, User.name).join(User)
    return {
        "person": {person.id: person.name for person in accounts.everyone(db)},
        "dataset": {
            dataset_id: f"{name} ({owner})"
            for dataset_id, name, owner in db.execute(datasets.order_by(DatasetRecord.name))
        },
    }


@router.get("")
def administration(_: Admin) -> RedirectResponse:
    return RedirectResponse("/admin/sessions", 303)


@router.get("/sessions")
def session_finder(
    request: Request,
    wanted: AdminsFilter,
    services: AppServices,
    skip: Annotated[int, Query(ge=0, lt=2**31)] = 0,
) -> HTMLResponse:
    with services.store.read() as db:
        sessions = list(db.scalars(find_sessions(wanted).offset(skip).limit(PAGE)))
        found = {"sessions": sessions, "total": count_sessions(db, wanted), "choices": _choices(db)}
    return render(request, "lab/finder.html", 200, skip=skip, page=PAGE, **found)


@router.get("/sessions/{session_id}")
def replay_page(request: Request, _: Admin, session: ViewedSession) -> HTMLResponse:
    facts = {"id": session.id, "noun": session.dataset.noun, "settings": session.settings}
    return render(request, "lab/replay.html", session=session, facts=facts)


@router.get("/tastes")
def tastes_page(request: Request, wanted: AdminsFilter, services: AppServices) -> HTMLResponse:
    with services.store.read() as db:
        choices = _choices(db)
    counted = tastes(logs_of(services.store, wanted), wanted)
    return render(request, "lab/tastes.html", tastes=counted, choices=choices)
