"""Fills the templates of reports: single HTML files that load nothing and run nothing."""

from functools import cache
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from scenthound.resources import resource_folder


def templates_in(folder: str) -> Environment:
    """Of pages and reports alike: users' text is escaped, and a misspelt name is an error."""
    return Environment(
        loader=FileSystemLoader(resource_folder("frontend") / folder),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )


_report_templates = cache(lambda: templates_in("templates/report"))


def render_report(template: str, **context: Any) -> str:
    return _report_templates().get_template(template).render(context)
