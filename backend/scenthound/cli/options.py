"""Command-line options, generated from the pydantic models that define them."""

import inspect
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

import typer
from pydantic import BaseModel
from pydantic.fields import FieldInfo
from typer.core import TyperCommand

from scenthound.analysis.settings import Settings
from scenthound.cli.output import Format
from scenthound.datasets.formats import FORMAT_NAMES
from scenthound.options import parse_options

_HEADINGS = {
    "basic": "What to look for",
    "rules": "Which rules",
    "search": "The search",
    "run": "The run",
    "labels": "Reading labels",
    "columns": "Reading columns",
    "file": "Reading files",
    "molecules": "Reading molecules",
    "policies": "The thesis's tree search policies",
}

Data = Annotated[
    list[str],
    typer.Argument(
        metavar="DATA",
        help="A table, a folder of tables, files that belong together, or the word demo. "
        f"Formats: {FORMAT_NAMES}.",
    ),
]
FormatOption = Annotated[Format, typer.Option("--format", help="How results are printed.")]
SaveOption = Annotated[
    list[Path] | None,
    typer.Option(
        "--save",
        "--report",
        metavar="FILE",
        help="Also write the result to this .json, .csv, .xlsx or .html file. Repeatable.",
    ),
]


@dataclass(frozen=True)
class Without:
    """`Annotated[Settings, Without({"guided"})]` leaves out options that do not apply."""

    names: set[str]


CombiningSettings = Annotated[
    Settings, Without({"guided", "measure", "max_labels", "direction", "x_beta", "l_beta"})
]


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def _value_type(annotation: Any) -> Any:
    """The type that Typer parses. Limits are left for the model to check."""
    origin, parts = get_origin(annotation), get_args(annotation)
    if origin in (Union, UnionType):
        kinds = [part for part in parts if part is not NoneType]
        return _value_type(kinds[0]) if len(kinds) == 1 else str
    if origin is Annotated:
        return _value_type(parts[0])
    if origin in (tuple, list, dict):
        return list[str]
    return annotation if origin is Literal or annotation in (bool, int, float) else str


def _option(name: str, field: FieldInfo) -> inspect.Parameter:
    kind = _value_type(field.annotation)
    extra = field.json_schema_extra if isinstance(field.json_schema_extra, dict) else {}
    declaration, about = flag(name), field.description or ""
    if kind is bool:
        declaration += f"/{flag('no_' + name)}" if field.default else ""
    elif kind == list[str]:
        about += " Repeatable."
    elif field.default not in (None, "") and "Default" not in about and not field.default_factory:
        about += f" Default: {field.default}."
    option = typer.Option(
        declaration,
        help=about,
        metavar="<str>" if kind == list[str] else None,
        rich_help_panel=_HEADINGS.get(str(extra.get("group"))),
    )
    # None marks an option that was not given, so that the model alone holds the defaults.
    return inspect.Parameter(
        name,
        inspect.Parameter.KEYWORD_ONLY,
        default=None,
        annotation=Annotated[kind | None, option],
    )


def _models(function: Callable[..., None]) -> Iterator[tuple[str, type[BaseModel], list[str]]]:
    """Each parameter that is a model, with the fields that become options."""
    for name, parameter in inspect.signature(function).parameters.items():
        annotated = get_origin(parameter.annotation) is Annotated
        model, *marks = get_args(parameter.annotation) if annotated else [parameter.annotation]
        if inspect.isclass(model) and issubclass(model, BaseModel):
            left_out = {each for mark in marks for each in mark.names}
            yield name, model, [field for field in model.model_fields if field not in left_out]


def expand_models(function: Callable[..., None]) -> Callable[..., None]:
    """The command with options in place of its models. A field of two models is one option."""
    models = list(_models(function))
    plain = dict(inspect.signature(function).parameters)
    options: dict[str, inspect.Parameter] = {}
    for name, model, fields in models:
        del plain[name]
        for field in fields:
            options.setdefault(field, _option(field, model.model_fields[field]))

    def command(**values: Any) -> None:
        arguments = {name: values[name] for name in plain}
        for name, model, fields in models:
            given = {field: values[field] for field in fields if values[field] not in (None, [])}
            arguments[name] = parse_options(model, given, spell=flag)
        function(**arguments)

    own = [each.replace(kind=inspect.Parameter.KEYWORD_ONLY) for each in plain.values()]
    command.__signature__ = inspect.Signature([*own, *options.values()])  # type: ignore[attr-defined]
    return command


class GroupedOptions(TyperCommand):
    """Help with the options under headings. Typer's own grouping costs a tenth of a second."""

    def format_options(self, ctx: Any, formatter: Any) -> None:
        sections: dict[str, list[tuple[str, str]]] = {
            heading: [] for heading in ("Arguments", "Options", *_HEADINGS.values())
        }
        for parameter in self.get_params(ctx):
            if record := parameter.get_help_record(ctx):
                if parameter.param_type_name == "argument":  # without its Python type
                    record = record[0].split()[0], record[1]
                own = getattr(parameter, "rich_help_panel", None)
                heading = own or f"{parameter.param_type_name.capitalize()}s"
                sections.setdefault(heading, []).append(record)
        for heading, records in sections.items():
            if records:
                with formatter.section(heading):
                    formatter.write_dl(records)
