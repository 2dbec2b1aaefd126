"""Importing in the browser: upload or download, preview, change options, store."""

from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager
from dataclasses import asdict, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any

from fastapi import APIRouter, Body, Depends, FastAPI, Form, Request, UploadFile
from fastapi.responses import HTMLResponse
from starlette.concurrency import run_in_threadpool

from scenthound.datasets.formats import FORMAT_NAMES
from scenthound.datasets.options import ImportOptions
from scenthound.datasets.report import Progress
from scenthound.options import parse_options
from scenthound.store.refusals import Conflict
from scenthound.store.schema import Document
from scenthound.web.dependencies import AppServices, CurrentUser
from scenthound.web.pending_imports import PendingImport, PendingImports
from scenthound.web.rendering import render
from scenthound.web.uploads import saved_uploads


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    app.state.imports = PendingImports()
    yield
    await app.state.imports.close()


router = APIRouter(lifespan=_lifespan)


async def _imports(request: Request) -> PendingImports:
    imports: PendingImports = request.app.state.imports
    return imports


Imports = Annotated[PendingImports, Depends(_imports)]


async def _own(import_id: str, user: CurrentUser, imports: Imports) -> PendingImport:
    return imports.get(import_id, user.id)


OwnImport = Annotated[PendingImport, Depends(_own)]
ArchiveName = Annotated[str, Body(embed=True)]


@router.get("/import")
def upload_page(request: Request, services: AppServices) -> HTMLResponse:
    from scenthound.datasets.download import SUGGESTED

    limit = services.config.max_upload_mb
    return render(request, "import.html", formats=FORMAT_NAMES, archives=SUGGESTED, limit=limit)


@router.get("/import/{import_id}")
def preview_page(request: Request, pending: OwnImport) -> HTMLResponse:
    return render(request, "import_preview.html", pending=pending, model=ImportOptions)


@router.post("/api/imports", status_code=201)
async def upload(
    file: list[UploadFile],
    user: CurrentUser,
    services: AppServices,
    imports: Imports,
    folder: Annotated[str, Form(max_length=200)] = "",
) -> Document:
    """`folder` is the name of the folder whose files these are, if they are."""
    cleanup = ExitStack()
    paths = await run_in_threadpool(cleanup.enter_context, saved_uploads(file))
    name = folder or paths[0].name.removesuffix(".gz").rsplit(".", 1)[0]
    pending = PendingImport(
        user.id, name, lambda _: [paths[0].parent] if folder else paths, cleanup
    )
    imports.add(pending, services)
    return {"id": pending.id}


@router.post("/api/archives/terms")
def archive_terms(name: ArchiveName) -> Document:
    """A POST, so that no link or prefetch can make the server reach out."""
    from scenthound.datasets.download import about

    return asdict(about(name))


@router.post("/api/archives/import", status_code=201)
async def download_archive(
    name: ArchiveName, user: CurrentUser, services: AppServices, imports: Imports
) -> Document:
    from scenthound.datasets.download import about, download

    archive, cleanup = await run_in_threadpool(about, name), ExitStack()

    def fetch(progress: Progress) -> list[Path]:
        scratch = cleanup.enter_context(TemporaryDirectory(prefix="scenthound-"))
        return [download(archive, Path(scratch), progress)]

    pending = PendingImport(user.id, name, fetch, cleanup)
    imports.add(pending, services)
    return {"id": pending.id}


@router.get("/api/imports/{import_id}")
async def import_state(pending: OwnImport) -> Document:
    reading = pending.reading
    assert reading is not None  # Only a discarded import has none.
    return {
        "reading": reading.id,
        "options": reading.options.model_dump(exclude_defaults=True),
        "files": [file.name for file in pending.files],
        "choices": dict(pending.choices),
        "stage": reading.stage,
        "share": reading.share,
        "error": reading.error,
        "preview": reading.preview,
    }


@router.put("/api/imports/{import_id}/options")
async def read_again(
    pending: OwnImport, options: dict[str, Any], services: AppServices, imports: Imports
) -> Document:
    imports.read(pending, parse_options(ImportOptions, options), services)
    return await import_state(pending)


@router.post("/api/imports/{import_id}/dataset", status_code=201)
async def store(
    pending: OwnImport,
    reading: Annotated[str, Body()],
    user: CurrentUser,
    services: AppServices,
    imports: Imports,
    name: Annotated[str, Body(max_length=200, pattern=r"^[^\x00]*$")] = "",
) -> Document:
    """`reading` names the preview that was seen: nothing else is stored."""
    async with pending.turn:
        seen = pending.reading
        if seen is None or seen.id != reading or seen.dataset is None:
            raise Conflict("The preview has changed since you saw it. Check it again.")
        dataset = replace(seen.dataset, name=name.strip() or pending.name)
        record = await services.compute(services.datasets.add, user, dataset, pending.files)
        imports.discard(pending.id)
    return {"id": record.id}


@router.delete("/api/imports/{import_id}", status_code=204)
async def discard(pending: OwnImport, imports: Imports) -> None:
    imports.discard(pending.id)
