"""For admins: every session of the lab, its logs and tastes, and moving a session."""

from datetime import UTC, date, datetime, time, timedelta
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Query, Response, UploadFile
from fastapi.responses import StreamingResponse
from pydantic import BeforeValidator

from scenthound.errors import InputError
from scenthound.sessions.logs import as_csv, as_json_lines, logs_of
from scenthound.sessions.tastes import tastes
from scenthound.store.history import Wanted, find_sessions
from scenthound.store.schema import Document
from scenthound.web.dependencies import Admin, AppServices, ViewedSession
from scenthound.web.downloads import attachment, saved_as
from scenthound.web.routes.api_sessions import session_summary

router = APIRouter(prefix="/api/admin")
# A form sends its empty fields too.
Day = Annotated[date | None, BeforeValidator(lambda text: text or None)]


def _wanted(
    _: Admin,
    person: str = "",
    dataset: str = "",
    session: str = "",
    since: Day = None,
    until: Day = None,
    utc_offset: Annotated[int, Query(ge=-1440, le=1440)] = 0,
) -> Wanted:
    """Both days count whole, in the time zone that is `utc_offset` minutes ahead of UTC."""

    def midnight(day: date | None, days_on: int) -> datetime | None:
        if day is None:
            return None
        if not 1900 < day.year < 9000:
            raise InputError(f"Write the year in full: {day} is out of range.")
        return datetime.combine(day, time(), UTC) + timedelta(days_on, minutes=-utc_offset)

    if since and until and since > until:
        raise InputError("The first day comes after the last.")
    days = midnight(since, 0), midnight(until, 1)
    return Wanted(person or None, dataset or None, session or None, *days)


AdminsFilter = Annotated[Wanted, Depends(_wanted)]


@router.get("/sessions")
def list_every_session(wanted: AdminsFilter, services: AppServices) -> list[Document]:
    with services.store.read() as db:
        return [session_summary(record) for record in db.scalars(find_sessions(wanted))]


@router.get("/logs")
def export_logs(
    wanted: AdminsFilter,
    services: AppServices,
    form: Annotated[Literal["jsonl", "csv"], Query(alias="format")] = "jsonl",
) -> StreamingResponse:
    write, kind = (as_csv, "text/csv") if form == "csv" else (as_json_lines, "application/jsonl")
    lines = write(logs_of(services.store, wanted))
    return StreamingResponse(lines, headers=saved_as(f"scenthound-log.{form}"), media_type=kind)


@router.get("/tastes")
async def read_tastes(wanted: AdminsFilter, services: AppServices) -> Document:
    return await services.compute(tastes, logs_of(services.store, wanted), wanted)


@router.get("/sessions/{session_id}/export")
async def export_whole(_: Admin, record: ViewedSession, services: AppServices) -> Response:
    from scenthound.sessions.moving import export_session

    content = await services.compute(export_session, services.host, record.id)
    return attachment(content, f"scenthound-session-{record.id}.zip", "application/zip")


@router.post("/sessions/import", status_code=201)
async def import_whole(user: Admin, file: UploadFile, services: AppServices) -> Document:
    from scenthound.sessions.moving import import_session

    return {"id": await services.compute(import_session, services.host, user, await file.read())}
