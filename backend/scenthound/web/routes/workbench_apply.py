"""Tries rules on uploaded rows, which are scored and not kept."""

from typing import TYPE_CHECKING, Annotated, Literal

import numpy as np
from fastapi import APIRouter, Form, Response, UploadFile
from pydantic import BaseModel, Field, ValidationError

from scenthound.analysis.output.shown import json_bytes
from scenthound.analysis.rule_file import MAX_BYTES, RuleFile
from scenthound.errors import InputError
from scenthound.web.bench import PREFIX, Bench, CurrentBench, SomeRules
from scenthound.web.downloads import attachment
from scenthound.web.uploads import saved_uploads

if TYPE_CHECKING:
    from scenthound.analysis.apply import Applied

router = APIRouter(prefix=PREFIX)
Format = Literal["json", "csv", "xlsx"]


class Molecule(BaseModel):
    smiles: str
    marked: list[str] = Field([], max_length=200)  # columns of this dataset; others are passed over


class Molecules(BaseModel):
    molecules: list[Molecule] = Field(max_length=50)


def _rules(bench: Bench, draft: str | None, upload: UploadFile | None) -> RuleFile:
    if upload is not None:
        return RuleFile.read(upload.file.read(MAX_BYTES + 1))
    try:
        return RuleFile.read(bench.rule_set(SomeRules.model_validate_json(draft or "")).to_json())
    except ValidationError:
        raise InputError("Choose the rules to apply.") from None


def _met(applied: "Applied") -> list[list[str]]:
    """By rule and condition, a 0 or 1 for each row."""
    return [
        ["".join(np.where(each.matches(applied.dataset), "1", "0")) for each in rule.conditions]
        for rule in applied.rules
    ]


@router.post("/apply")
async def apply(
    bench: CurrentBench,
    file: list[UploadFile] | None = None,
    rules: UploadFile | None = None,
    draft: Annotated[str | None, Form()] = None,
    form: Annotated[Format | None, Form(alias="format")] = None,
) -> Response:
    """The rules come as a file, or as a draft on this dataset. A `format` makes it a download."""

    def score() -> bytes:
        from scenthound.analysis.apply import apply_rules

        if not file:
            raise InputError("Give something to score: paste SMILES, or choose a file.")
        chosen = _rules(bench, draft, rules)
        with saved_uploads(file) as paths:
            applied = apply_rules(chosen, paths)
        if form:
            content = applied.to_bytes(form)
        else:
            content = json_bytes(applied.to_json() | {"met": _met(applied)})
        rows = applied.dataset.rows
        bench.log("export" if form else "apply", chosen.rules, format=form, rows=rows)
        return content

    content = await bench.services.compute(score)
    if form:
        return attachment(content, f"scenthound.{form}")
    return Response(content, media_type="application/json")


@router.post("/drawings")
def drawings(body: Molecules, bench: CurrentBench) -> list[str]:
    """A POST, so that no new structure appears in an address or a log."""
    from scenthound.datasets.chemistry.drawing import draw

    known = {column.name: column for column in bench.dataset.columns}
    return [
        draw(each.smiles, [known[name] for name in each.marked if name in known])
        for each in body.molecules
    ]
