"""Style sheets, scripts and Plotly, under addresses that change whenever their content does."""

import hashlib
from functools import cache
from importlib.metadata import distribution
from pathlib import Path

from fastapi import APIRouter, HTTPException
from fastapi.responses import FileResponse

from scenthound.resources import resource_folder

router = APIRouter(include_in_schema=False)

# Stated here because Windows takes media types from its registry, where .js is often text/plain.
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


@cache
def _files() -> dict[str, Path]:
    folder = resource_folder("frontend") / "static"
    files = {
        path.relative_to(folder).as_posix(): path
        for path in sorted(folder.rglob("*"))
        if path.suffix in _MEDIA_TYPES
    }
    plotly = distribution("plotly").locate_file("plotly/package_data/plotly.min.js")
    return files | {"plotly.min.js": Path(str(plotly))}


@cache
def _version() -> str:
    digest = hashlib.sha256()
    for path in _files().values():
        digest.update(path.read_bytes())
    return digest.hexdigest()[:10]


def asset_url(name: str) -> str:
    return f"/static/{_version()}/{name}"


def asset_urls(folder: str) -> list[str]:
    return [asset_url(name) for name in _files() if name.rpartition("/")[0] == folder]


@router.get("/static/{version}/{name:path}")
async def asset(version: str, name: str) -> FileResponse:
    if name not in _files():
        raise HTTPException(404, "There is no such file.")
    path = _files()[name]
    keep = "public, max-age=31536000, immutable" if version == _version() else "no-store"
    return FileResponse(path, media_type=_MEDIA_TYPES[path.suffix], headers={"Cache-Control": keep})
