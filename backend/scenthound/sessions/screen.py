"""The frames lately shown, from which an action's own is picked."""

from collections import deque
from collections.abc import Callable, Iterable

from scenthound.sessions.actions import Action
from scenthound.sessions.records import Frame, Progress

_FRAMES_KEPT = 600  # a minute of a running search
_HISTORY_POINTS = 200


def with_progress(frame: Frame) -> Frame:
    """Adds the best quality to the history, of which a level stretch keeps only its ends."""
    history = frame.history
    if not frame.rules:
        return frame
    quality = max(rule.quality for rule in frame.rules)
    if [point.quality for point in history[-2:]] == [quality, quality]:
        history = history[:-1]
    if len(history) >= _HISTORY_POINTS:
        history = history[::2]
    point = Progress(
        step=frame.step, round=frame.round, seconds=frame.search_seconds, quality=quality
    )
    return frame.model_copy(update={"history": (*history, point)})


class Screen:
    def __init__(self, stored: Callable[[int | None], Iterable[Frame]]) -> None:
        """`stored(step)` gives stored frames, newest first: those at a step, or the latest."""
        self._stored = stored
        self._recent: deque[Frame] = deque(maxlen=_FRAMES_KEPT)

    def show(self, frame: Frame) -> None:
        self._recent.appendleft(frame)

    def seen(self, action: Action) -> Frame | None:
        """The latest frame that fits what the action says about the screen."""
        return self._find(action.step, action.seen_seq, action.rule_id) or self._find(
            action.step, action.seen_seq, None
        )

    def showing(self, rule_id: str) -> Frame | None:
        return self._find(None, None, rule_id)

    def _find(self, step: int | None, seq: int | None, rule_id: str | None) -> Frame | None:
        def first(frames: Iterable[Frame]) -> Frame | None:
            named = (f for f in frames if step in (None, f.step) and seq in (None, f.seq))
            return next((f for f in named if rule_id is None or f.rule(rule_id)), None)

        return first(self._recent) or first(self._stored(step))
