"""Fills the templates of reports: single HTML files that load nothing and run nothing."""

from functools import cache
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from scenthound.resources import resource_folder


@cache
def _environment() -> Environment:
    return Environment(
        loader=FileSystemLoader(resource_folder("frontend") / "templates" / "report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )


def render_report(template: str, **context: Any) -> str:
    return _environment().get_template(template).render(context)
