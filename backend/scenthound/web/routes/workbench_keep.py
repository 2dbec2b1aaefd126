"""Saving and exporting rules, and the workbench's log."""

from typing import Annotated

from fastapi import APIRouter, Response
from pydantic import BaseModel, Field, StringConstraints

from scenthound.analysis.rules import Rule
from scenthound.analysis.workbench.exports import Export, Format
from scenthound.errors import InputError
from scenthound.store.schema import Document
from scenthound.store.workbench import SavedRules, entries_for, require_saved, saved_by
from scenthound.web.bench import PREFIX, CurrentBench, SomeRules, with_sources
from scenthound.web.downloads import attachment

router = APIRouter(prefix=PREFIX)
MAX_NAME, MAX_NOTE = 200, 20_000
Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_NAME)]


class Words(BaseModel):
    name: Name
    note: str = Field("", max_length=MAX_NOTE)


class ToSave(SomeRules, Words):
    pass


class ToExport(SomeRules):
    format: Format
    name: str = Field("", max_length=MAX_NAME)
    note: str = Field("", max_length=MAX_NOTE)


class PlotExport(BaseModel):
    plot: str = Field(max_length=1_000)


def _shown(saved: SavedRules) -> Document:
    first = saved.content["rules"][0]
    return saved.content | {
        "id": saved.id,
        "name": saved.name,
        "note": saved.note,
        "created_at": saved.created_at,
        "labels": first["labels"],
        "direction": first["direction"],
    }


def _rules_of(saved: SavedRules) -> list[Rule]:
    return [Rule.model_validate(rule) for rule in saved.content["rules"]]


@router.get("/saved")
def list_saved(bench: CurrentBench) -> list[Document]:
    with bench.services.store.read() as db:
        return [_shown(saved) for saved in saved_by(db, bench.user, bench.record.id)]


@router.post("/saved", status_code=201)
def save(body: ToSave, bench: CurrentBench) -> Document:
    found = bench.rule_set(body)
    if not found.rules:
        raise InputError("There is no rule to save.")
    rules = [with_sources(r, d.sources) for r, d in zip(found.rules, body.rules, strict=True)]
    saved = SavedRules(
        owner_id=bench.user.id,
        dataset_id=bench.record.id,
        name=body.name,
        note=body.note,
        content=found.to_json() | {"rules": rules},
    )
    with bench.services.store.write() as db:
        db.add_all([saved, bench.entry("save", found.rules, name=body.name, note=body.note)])
    return _shown(saved)


@router.patch("/saved/{saved_id}")
def annotate(saved_id: str, body: Words, bench: CurrentBench) -> Document:
    with bench.services.store.write() as db:
        saved = require_saved(db, bench.user, bench.record.id, saved_id)
        saved.name = body.name
        if "note" in body.model_fields_set:
            saved.note = body.note
        db.add(bench.entry("annotate", _rules_of(saved), name=saved.name, note=saved.note))
    return _shown(saved)


@router.delete("/saved/{saved_id}", status_code=204)
def delete_saved(saved_id: str, bench: CurrentBench) -> None:
    with bench.services.store.write() as db:
        saved = require_saved(db, bench.user, bench.record.id, saved_id)
        db.add(bench.entry("delete", _rules_of(saved), name=saved.name))
        db.delete(saved)


@router.post("/export")
async def export(body: ToExport, bench: CurrentBench) -> Response:
    def write() -> bytes:
        found = bench.rule_set(body)
        if not found.rules:
            raise InputError("There is no rule to export.")
        content = Export(found, body.name, body.note, body.sources).to_bytes(body.format)
        bench.log("export", found.rules, format=body.format, name=body.name)
        return content

    return attachment(await bench.services.compute(write), f"scenthound.{body.format}")


@router.post("/plot-exported", status_code=204)
def plot_exported(body: PlotExport, bench: CurrentBench) -> None:
    """A plot is exported by the browser, which reports it for the log."""
    bench.log("export", format="svg", name=body.plot)


@router.get("/log")
def log(bench: CurrentBench) -> list[Document]:
    with bench.services.store.read() as db:
        entries = entries_for(db, bench.user, bench.record.id)
    return [
        {
            "at": entry.at,
            "user": entry.user and entry.user.name,
            "session_id": entry.session_id,
            "type": entry.type,
            **entry.content,
        }
        for entry in entries
    ]
