"""Checks a user's options against the pydantic model that defines them."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from scenthound.errors import InputError, unknown_name

Model = TypeVar("Model", bound=BaseModel)


def parse_options(
    model: type[Model], options: Mapping[str, Any], spell: Callable[[str], str] = str
) -> Model:
    """The model, or an InputError that names the option at fault as `spell` writes it."""
    try:
        return model(**options)
    except ValidationError as error:
        fault = error.errors()[0]
        reason = fault["msg"].removeprefix("Value error, ").removesuffix(".")
        if not fault["loc"]:
            raise InputError(f"{reason}.") from None
        name = str(fault["loc"][0])
        if fault["type"] == "extra_forbidden":
            raise unknown_name("setting", name, model.model_fields) from None
        raise InputError(f"{spell(name)} cannot be {fault['input']!r}. {reason}.") from None
