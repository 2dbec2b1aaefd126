"""How a session that has lost its search gets one again: by replay, or from its stored rules."""

from collections.abc import Sequence

from scenthound.sessions.records import Entry, Frame, Origin

QUICK_REPLAY_SECONDS = 1.0


def engine_version() -> int:
    from scenthound.analysis.search import ENGINE_VERSION

    return ENGINE_VERSION


def latest_origin(log: Sequence[Entry]) -> tuple[int, Origin]:
    """Where the present search began, and the `seq` of that entry."""
    return next((entry.seq, entry.origin) for entry in reversed(log) if entry.origin)


def replays_quickly(log: Sequence[Entry], frame: Frame) -> bool:
    """Whether this engine can run the log again as far as `frame`, while a person waits."""
    _, origin = latest_origin(log)
    seconds = frame.search_seconds - origin.search_seconds
    return origin.engine == engine_version() and seconds <= QUICK_REPLAY_SECONDS


def carried_over(log: Sequence[Entry], frame: Frame) -> Origin:
    """A new search that goes on from the rules of `frame`."""
    return Origin(
        engine=engine_version(),
        prior=latest_origin(log)[1].prior,
        rules=tuple({rule.id: rule for rule in frame.rules + frame.proposals}.values()),
        round=frame.round,
        iterations=frame.iterations,
        search_seconds=frame.search_seconds,
    )
