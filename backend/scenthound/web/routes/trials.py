"""Tests of finished rules: on a dataset's sealed set, or on another dataset."""

from fastapi import APIRouter
from pydantic import BaseModel, ConfigDict, Field
from sqlalchemy import select

from scenthound.analysis.provenance import provenance
from scenthound.analysis.rules import Rule
from scenthound.analysis.validation.sealing import SealOptions, seen, split_off
from scenthound.analysis.validation.trial import MAX_RULES, try_rules
from scenthound.datasets.storage import from_bytes, to_bytes
from scenthound.sessions.records import Actor
from scenthound.store.access import Level, require
from scenthound.store.datasets import Packed
from scenthound.store.models import DatasetRecord, SessionRecord
from scenthound.store.refusals import Conflict, NotFound
from scenthound.store.schema import Document
from scenthound.store.seals import SealOpening, SealRecord, openings
from scenthound.store.validation import was_mined
from scenthound.web.dependencies import (
    AppServices,
    CurrentUser,
    MinableDataset,
    OwnedDataset,
    ViewedDataset,
)

router = APIRouter(prefix="/api/datasets/{dataset_id}")
_MINED_WHOLE = "Not blind: these rows had been mined before they were sealed."


class Tested(BaseModel):
    model_config = ConfigDict(extra="forbid")

    rules: list[Rule] = Field(min_length=1, max_length=MAX_RULES)


class SealTest(Tested):
    session_id: str | None = None  # its log notes the opening too


class TransferTest(Tested):
    other_id: str
    label_map: dict[str, str] = {}


@router.post("/seal", status_code=201)
async def seal_dataset(
    record: OwnedDataset, options: SealOptions, user: CurrentUser, services: AppServices
) -> Document:
    """Makes a dataset without the sealed rows. Only one, or each would give a fresh blind look."""

    def seal() -> Document:
        with services.store.read() as db:
            if db.get(SealRecord, record.id):
                raise Conflict("This dataset has a sealed test set already.")
        rest, sealed = split_off(services.datasets.get(record.id), options)
        packed, content = Packed(rest), to_bytes(sealed)
        with services.store.write() as db:
            made = db.scalar(select(SealRecord).filter_by(source_id=record.id))
            if made is None:
                made = SealRecord(
                    dataset_id=packed.insert(db, user).id,
                    source_id=record.id,
                    source_was_mined=was_mined(db, record.id),
                    rows=sealed.rows,
                    options=options.model_dump(),
                    content=content,
                )
                db.add(made)
        return {"id": made.dataset_id, "sealed_rows": made.rows}

    return await services.compute(seal)


@router.get("/seal")
def describe_seal(record: ViewedDataset, services: AppServices) -> Document:
    with services.store.read() as db:
        seal = db.get(SealRecord, record.id)
        log = [
            {"seq": each.seq, "at": each.at, "user": each.user_name, **each.content}
            for each in openings(db, record.id)
        ]
        return {
            "sealed_rows": seal.rows if seal else 0,
            "mined_before": seal.source_was_mined if seal else was_mined(db, record.id),
            "log": log,
        }


@router.post("/seal/open")
async def open_seal(
    record: MinableDataset, test: SealTest, user: CurrentUser, services: AppServices
) -> Document:
    """The look is committed to the log before any score is sent."""

    def look() -> Document:
        with services.store.read() as db:
            if test.session_id is not None:
                session = require(db, user, SessionRecord, test.session_id, Level.STEER)
                if session.dataset_id != record.id:
                    raise NotFound("That session is on another dataset.")
            if (seal := db.get(SealRecord, record.id)) is None:
                raise Conflict("This dataset has no sealed test set.")
            content = seal.content
        trial = try_rules(test.rules, from_bytes(content))
        with services.store.write() as db:
            if earlier := len(openings(db, record.id)):
                trial = seen(trial)
            if seal.source_was_mined:
                trial = seen(trial, _MINED_WHOLE)
            logged = trial.to_json() | test.model_dump(mode="json")
            db.add(
                SealOpening(
                    dataset_id=record.id, seq=earlier + 1, user_name=user.name, content=logged
                )
            )
        return trial.to_json()

    answer = await services.compute(look)
    if test.session_id is not None:
        async with services.host.open(test.session_id) as live:
            rule_ids = [rule.id for rule in test.rules]
            await live.note(
                "unseal", Actor(user.id, user.name), rule_ids=rule_ids, blind=answer["blind"]
            )
    return answer


@router.post("/transfer")
async def transfer_rules(
    record: MinableDataset, test: TransferTest, user: CurrentUser, services: AppServices
) -> Document:
    """Sealed rows are left out too, or this would be a look at them that no log holds."""

    def work() -> Document:
        from scenthound.analysis.rule_file import RuleFile
        from scenthound.analysis.validation.transfer import transfer

        with services.store.read() as db:
            other = require(db, user, DatasetRecord, test.other_id, Level.VIEW)
            sealed = db.scalars(select(SealRecord.content).filter_by(dataset_id=record.id)).all()
        mined = services.datasets.get(record.id)
        file = RuleFile(**provenance(mined, test.rules), rules=tuple(test.rules))
        known = [mined, *map(from_bytes, sealed)]
        return transfer(file, services.datasets.get(other.id), known, test.label_map).to_json()

    return await services.compute(work)
