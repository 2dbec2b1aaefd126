"""A session's noise floor and cross-validated score, worked out while somebody is asking."""

from contextlib import suppress
from functools import partial

from fastapi import APIRouter, Request
from starlette.concurrency import run_in_threadpool

from scenthound.sessions.records import Frame
from scenthound.store.models import SessionRecord
from scenthound.store.schema import Document
from scenthound.store.validation import SessionValidation
from scenthound.web.background import THREADS, Background, Job, background_lifespan
from scenthound.web.dependencies import AppServices, ViewedSession, session_task
from scenthound.web.services import Services

_PATIENCE_SECONDS = 10
_OUTGROWN = 1.5  # a paused session is validated again when it has searched this much longer

router = APIRouter(lifespan=background_lifespan("validations", _PATIENCE_SECONDS))


@router.get("/api/sessions/{session_id}/validation")
async def session_validation(
    request: Request, record: ViewedSession, services: AppServices
) -> Document:
    """The latest result, with the progress of a newer one. A running search is left in peace."""
    async with services.host.open(record.id) as live:
        frame = live.frame
    return await run_in_threadpool(_state, request.app.state.validations, services, record, frame)


def _state(jobs: Background, services: Services, record: SessionRecord, frame: Frame) -> Document:
    job = jobs.find(record.id)  # before the result: a job that ends in between has stored it
    with services.store.read() as db:
        stored = db.get(SessionValidation, record.id)
    enough = stored and stored.step * (1 if frame.state == "finished" else _OUTGROWN) >= frame.step
    wanted = frame.rules and frame.state != "running" and not record.settings.get("no_validate")
    if wanted and not (enough or job):
        job = jobs.start(record.id, partial(_validate, services, record, frame))
    return {
        **(job.to_json() if job else {"state": "idle"}),
        "step": stored and stored.step,
        "validation": stored and stored.content,
    }


def _validate(services: Services, record: SessionRecord, frame: Frame, job: Job) -> None:
    from scenthound.analysis.batch import Batch, Stopped
    from scenthound.analysis.task import Task
    from scenthound.analysis.validation.searches import Effort, validate_search

    mined = session_task(record, services)
    task = Task(mined.dataset, mined.settings.model_copy(update={"threads": THREADS}))
    settings = task.settings
    ran_its_course = frame.state == "finished" and not (settings.guided or settings.seconds)
    effort = Effort(frame.step, settings.algorithm != "mcts" and (frame.complete or ran_its_course))
    with suppress(Stopped):
        batch = Batch(services.config.scheduler, job.on_progress)
        content = validate_search(task, frame.rules[0], effort, batch).model_dump(mode="json")
        with services.store.write() as db:
            if db.get(SessionRecord, record.id):
                db.merge(SessionValidation(session_id=record.id, step=frame.step, content=content))
