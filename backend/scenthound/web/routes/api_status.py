"""Whether the server is up, and whether it can search yet."""

from fastapi import APIRouter
from sqlalchemy import select

from scenthound.web.dependencies import AppServices

router = APIRouter()


@router.get("/healthz")
def health(services: AppServices) -> dict[str, str]:
    with services.store.read() as db:
        db.execute(select(1))
    return {"status": "ok"}


@router.get("/api/status")
async def status(services: AppServices) -> dict[str, bool]:
    return {"compiling": services.host.compiling}
