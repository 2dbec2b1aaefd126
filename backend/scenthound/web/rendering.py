"""Turns a template and its values into a page."""

from functools import cache
from typing import Any

from fastapi import Request
from fastapi.responses import HTMLResponse
from jinja2 import Environment

from scenthound.analysis.output.reports import templates_in
from scenthound.web.form_fields import form_fields
from scenthound.web.routes.assets import asset_url, asset_urls
from scenthound.web.visitor import visitor_of
from scenthound_miners.measures import MEASURES


def count(number: int, noun: str, plural: str = "") -> str:
    """“1 row”, “1,689 rows”."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def measure_titles() -> dict[str, str]:
    return {name: measure.title for name, measure in MEASURES.items()}


@cache
def templates() -> Environment:
    environment = templates_in("templates")
    environment.globals.update(static=asset_url, static_folder=asset_urls, form_fields=form_fields)
    environment.globals.update(visitor_of=visitor_of, measure_titles=measure_titles)
    environment.filters["count"] = count
    return environment


def render(request: Request, template: str, status_code: int = 200, **context: Any) -> HTMLResponse:
    page = templates().get_template(template).render(request=request, **context)
    return HTMLResponse(page, status_code, headers={"Cache-Control": "no-store"})
