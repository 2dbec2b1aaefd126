"""Which feedback stands, given a log."""

from collections.abc import Hashable, Sequence
from typing import Any

from scenthound.analysis.feedback import Feedback, Leaning, Rating, Seed
from scenthound.sessions.records import Entry, Frame


def _subject(feedback: Feedback) -> Hashable:
    if isinstance(feedback, Rating):
        return "rating", feedback.rule.id
    if isinstance(feedback, Seed):
        return "seed", feedback.rule.id
    if isinstance(feedback, Leaning):
        return "leaning", feedback.column, feedback.label
    return "pin", feedback.condition


def standing(log: Sequence[Entry]) -> list[Entry]:
    """The last word on each subject, oldest first.

    Undoing a word brings back the one before it. A repeat, such as a double click, adds nothing.
    """
    said: dict[Hashable, list[Entry]] = {}
    for entry in log:
        if entry.feedback:
            words = said.setdefault(_subject(entry.feedback), [])
            if not words or words[-1].feedback != entry.feedback:
                words.append(entry)
        elif entry.undoes and (withdrawn := log[entry.undoes - 1]).feedback:
            said[_subject(withdrawn.feedback)].remove(withdrawn)
    return sorted((words[-1] for words in said.values() if words), key=lambda entry: entry.seq)


def standing_feedback(log: Sequence[Entry]) -> list[Feedback]:
    return [entry.feedback for entry in standing(log) if entry.feedback]


def frame_message(session_id: str, frame: Frame, log: Sequence[Entry]) -> dict[str, Any]:
    """A frame as the API shows it, with the feedback that stood at the time."""
    return {
        "type": "frame",
        "id": session_id,
        "activity": None,
        **frame.model_dump(mode="json", exclude={"format"}),
        "feedback": [entry.public() for entry in standing(log[: frame.seq])],
    }
