"""A pydantic model's fields, described for the `field` macro of forms.html."""

from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel


@dataclass(frozen=True)
class FormField:
    name: str
    title: str
    description: str
    group: str
    type: str  # as JSON Schema names it
    default: Any
    choices: tuple[Any, ...]
    minimum: float | None
    maximum: float | None


def form_fields(model: type[BaseModel]) -> dict[str, FormField]:
    schema = model.model_json_schema()
    return {name: _describe(name, entry) for name, entry in schema["properties"].items()}


def _describe(name: str, entry: dict[str, Any]) -> FormField:
    # An optional field is a union whose first member is the type itself.
    shape = entry.get("anyOf", [entry])[0]
    return FormField(
        name=name,
        title=entry.get("title", name),
        description=entry.get("description", ""),
        group=entry.get("group", ""),
        type=shape.get("type", "string"),
        default=entry.get("default"),
        choices=tuple(shape.get("enum", [shape["const"]] if "const" in shape else ())),
        minimum=shape.get("minimum"),
        maximum=shape.get("maximum"),
    )
