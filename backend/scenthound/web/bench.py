"""What every workbench route starts from: the dataset, the person, and their log."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated, Any

from fastapi import BackgroundTasks, Depends
from pydantic import BaseModel, Field

from scenthound.analysis.conditions import Condition
from scenthound.analysis.goal import Goal
from scenthound.analysis.rule_set import RuleSet
from scenthound.analysis.rules import Direction, Rule
from scenthound.datasets.dataset import Dataset
from scenthound.sessions.records import Actor
from scenthound.store.access import Level, level_of, require
from scenthound.store.models import DatasetRecord, SessionRecord, User
from scenthound.store.refusals import NotFound, Refusal
from scenthound.store.schema import Document
from scenthound.store.workbench import WorkbenchEntry, saved_by, session_rules
from scenthound.web.dependencies import AppServices, CurrentUser, ViewedDataset
from scenthound.web.services import Services

PREFIX = "/api/datasets/{dataset_id}/workbench"
MAX_CONDITIONS = 200
MAX_POOL = 2_000
_PRIVATE = ("name", "note")  # kept out of a session's log, which may be shared

Conditions = Annotated[tuple[Condition, ...], Field(max_length=MAX_CONDITIONS)]
How = Annotated[str | None, Field(max_length=20)]  # what the person did, if it is to be logged


class Source(BaseModel):
    """Where a rule came from."""

    name: str
    settings: Document | None = None


class Draft(BaseModel):
    conditions: Conditions
    sources: list[Source] = []


class Conclusion(BaseModel):
    labels: list[str] = Field(max_length=1_000)
    direction: Direction | None = None


class OneRule(Conclusion):
    conditions: Conditions


class SomeRules(Conclusion):
    rules: list[Draft] = Field(max_length=MAX_POOL)

    @property
    def sources(self) -> list[Document]:
        every = (source for rule in self.rules for source in rule.sources)
        return [each.model_dump() for each in {s.model_dump_json(): s for s in every}.values()]


@dataclass(frozen=True)
class Bench:
    services: Services
    user: User
    record: DatasetRecord
    session: SessionRecord | None  # the one that led here
    steers: bool  # that session
    dataset: Dataset
    later: BackgroundTasks

    def goal(self, conclusion: Conclusion) -> Goal:
        return Goal(self.dataset, conclusion.labels, conclusion.direction)

    def rule_set(self, body: SomeRules) -> RuleSet:
        goal = self.goal(body)
        return RuleSet(goal, [goal.score(rule.conditions) for rule in body.rules])

    def known_rules(self) -> Iterator[tuple[str, list[Document]]]:
        """The person's saved rules and those of their sessions, by origin, each with `sources`."""
        with self.services.store.read() as db:
            saved = saved_by(db, self.user, self.record.id)
            sessions = list(session_rules(db, self.user, self.record.id))
        for item in saved:
            yield f"Saved: {item.name}", item.content["rules"]
        for session, rules in sessions:
            distinct = {rule["id"]: rule | {"sources": [source_of(session)]} for rule in rules}
            yield session.name, list(distinct.values())

    def entry(self, kind: str, rules: Iterable[Rule] = (), **details: Any) -> WorkbenchEntry:
        """For the caller to commit. A session that the person steers is told of it afterwards."""
        rules = list(rules)
        if self.steers:
            told = {name: value for name, value in details.items() if name not in _PRIVATE}
            self.later.add_task(self._tell_session, kind, told | {"rules": [r.text for r in rules]})
        return WorkbenchEntry(
            dataset_id=self.record.id,
            user_id=self.user.id,
            session_id=self.session.id if self.session else None,
            type=kind,
            content=details | {"rules": [rule.model_dump(mode="json") for rule in rules]},
        )

    def log(self, kind: str, rules: Iterable[Rule] = (), **details: Any) -> None:
        with self.services.store.write() as db:
            db.add(self.entry(kind, rules, **details))

    async def _tell_session(self, kind: str, details: Document) -> None:
        """After the answer, since an idle session may take seconds to wake."""
        if self.session:
            with suppress(Refusal):  # a full server; the workbench's own log has the entry
                async with self.services.host.open(self.session.id) as live:
                    await live.note(kind, Actor(self.user.id, self.user.name), **details)


def source_of(session: SessionRecord) -> Document:
    return {"name": session.name, "settings": session.settings}


def with_sources(rule: Rule, sources: Sequence[Source | Document]) -> Document:
    listed = [Source.model_validate(source).model_dump() for source in sources]
    return rule.model_dump(mode="json") | {"sources": listed}


def _bench(
    record: ViewedDataset,
    user: CurrentUser,
    services: AppServices,
    later: BackgroundTasks,
    session: str | None = None,
) -> Bench:
    opened, steers = None, False
    if session is not None:
        with services.store.read() as db:
            opened = require(db, user, SessionRecord, session, Level.VIEW)
            steers = level_of(db, user, opened) >= Level.STEER
        if opened.dataset_id != record.id:
            raise NotFound("That session is on another dataset.")
    return Bench(services, user, record, opened, steers, services.datasets.get(record.id), later)


CurrentBench = Annotated[Bench, Depends(_bench)]
