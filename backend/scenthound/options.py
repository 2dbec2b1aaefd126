"""Options as pydantic models: declaring a field, checking a user's values, wording a fault."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

from pydantic import BaseModel, Field, ValidationError

from scenthound.errors import InputError, unknown_name

Model = TypeVar("Model", bound=BaseModel)


def option(default: Any, group: str, title: str, description: str, **limits: Any) -> Any:
    """A field that the command line and the forms can show, under the heading of its group."""
    return Field(
        default, title=title, description=description, json_schema_extra={"group": group}, **limits
    )


def parse_options(
    model: type[Model], options: Mapping[str, Any], spell: Callable[[str], str] = str
) -> Model:
    """The model, or an InputError that names the option at fault as `spell` writes it."""
    try:
        return model(**options)
    except ValidationError as error:
        fault = error.errors()[0]
        if not fault["loc"]:
            raise InputError(f"{_reason(fault)}.") from None
        name = str(fault["loc"][0])
        if fault["type"] == "extra_forbidden":
            raise unknown_name("setting", name, model.model_fields) from None
        raise InputError(f"{spell(name)} cannot be {fault['input']!r}. {_reason(fault)}.") from None


def first_fault(faults: Sequence[Mapping[str, Any]], whole: str, skip: int = 0) -> str:
    """Pydantic's first error as "rules.0.text: Field required", less the path's first `skip` steps.

    `whole` stands for an empty path.
    """
    place = ".".join(map(str, faults[0]["loc"][skip : skip + 4]))
    return f"{place or whole}: {_reason(faults[0])}"


def _reason(fault: Mapping[str, Any]) -> str:
    return str(fault["msg"]).removeprefix("Value error, ").removesuffix(".")
