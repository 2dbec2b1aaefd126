"""Runs a stored log again, and compares the rules with those stored."""

from functools import partial

from scenthound.analysis.settings import Settings
from scenthound.sessions.engine import differences
from scenthound.sessions.host import Host
from scenthound.sessions.journal import read_whole
from scenthound.sessions.records import Frame
from scenthound.sessions.reopening import engine_version
from scenthound.store.schema import Document


async def verify(host: Host, session_id: str) -> Document:
    """Takes its turns like a running session, so a long one holds up nobody."""
    record, log, frames = await host.workers.run(partial(read_whole, host.store, session_id))
    dataset = await host.workers.run(partial(host.datasets.get, record.dataset_id))
    settings = Settings.parse(record.settings)
    replay = differences(dataset, settings, log, frames)
    outcome: Frame | bool | None = None
    while outcome is None:
        outcome = await host.workers.run_in_turn(settings, lambda: next(replay, True))
    differing = outcome if isinstance(outcome, Frame) else None
    return {
        "identical": differing is None,
        "frames": len(frames),
        "first_difference": differing and {"step": differing.step, "seq": differing.seq},
        "same_engine": all(e.origin.engine == engine_version() for e in log if e.origin),
    }
