"""What a lab likes and dislikes: its standing feedback, counted across sessions."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from scenthound.analysis.feedback import Leaning, Pin, Rating
from scenthound.sessions.logs import Log
from scenthound.sessions.records import Entry
from scenthound.sessions.standing import standing
from scenthound.store.history import Wanted
from scenthound.store.schema import Document

_SUBJECTS = ("columns", "labels", "rules", "people")


@dataclass
class _Tally:
    liked: int = 0
    disliked: int = 0
    people: set[str | None] = field(default_factory=set)


def _is_wanted(entry: Entry, wanted: Wanted) -> bool:
    return (
        wanted.person_id in (None, entry.user_id)
        and (wanted.since is None or entry.at >= wanted.since)
        and (wanted.before is None or entry.at < wanted.before)
    )


def _subjects(entry: Entry) -> Iterator[tuple[str, str | None]]:
    feedback = entry.feedback
    if isinstance(feedback, Rating):
        yield "rules", feedback.rule.text
        yield from (("labels", label) for label in feedback.rule.labels)
        # “Already known”, “too long” and “not these molecules” blame no descriptor.
        if feedback.reason in (None, "descriptor"):
            used = {condition.column for condition in feedback.rule.conditions}
            yield from (("columns", name) for name in used if feedback.column in (None, name))
    elif isinstance(feedback, Leaning):
        yield from (("columns", feedback.column), ("labels", feedback.label))
    elif isinstance(feedback, Pin):
        yield "columns", feedback.condition.column
    else:
        return
    yield "people", entry.user


def tastes(logs: Iterable[Log], wanted: Wanted) -> Document:
    """For each kind of subject, those most spoken of first."""
    # A branch or an import repeats its original's entries, which count once.
    said = {
        (entry.at, entry.seq, entry.user): entry
        for _, log in logs
        for entry in standing(log)
        if _is_wanted(entry, wanted)
    }
    tallies: dict[str, dict[str, _Tally]] = {kind: defaultdict(_Tally) for kind in _SUBJECTS}
    reasons: Counter[str] = Counter()
    for entry in said.values():
        against = entry.type in ("dislike", "ban")
        for kind, name in _subjects(entry):
            if name is not None:
                tally = tallies[kind][name]
                tally.liked += not against
                tally.disliked += against
                tally.people.add(entry.user)
        if isinstance(entry.feedback, Rating) and against:
            reasons[entry.feedback.reason or "none"] += 1
    listed = {
        kind: [
            {"name": name, "liked": t.liked, "disliked": t.disliked, "people": len(t.people)}
            for name, t in sorted(
                by_name.items(), key=lambda p: (-p[1].liked - p[1].disliked, p[0])
            )
        ]
        for kind, by_name in tallies.items()
    }
    return listed | {"reasons": dict(reasons.most_common())}
