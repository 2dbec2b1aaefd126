"""The pages for signing in, joining, one's own account, and an admin's list of people."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse
from sqlalchemy import func, select

from scenthound.store import accounts, credentials
from scenthound.store.access import datasets_of, shares_of
from scenthound.store.models import SessionRecord
from scenthound.web.dependencies import Admin, AppServices, CurrentCredential
from scenthound.web.origins import is_shared
from scenthound.web.rendering import render

router = APIRouter()
# Each of these also claims to be those after it.
_BROWSERS = {"Edg/": "Edge", "Firefox/": "Firefox", "Chrome/": "Chrome", "Safari/": "Safari"}
_SYSTEMS = {
    "Android": "Android",
    "like Mac": "iOS",
    "Mac": "macOS",
    "Win": "Windows",
    "X11": "Linux",
}


def _browser_name(agent: str) -> str:
    browser, system = (
        next((name for mark, name in known.items() if mark in agent), "")
        for known in (_BROWSERS, _SYSTEMS)
    )
    return f"{browser} on {system}" if browser and system else agent or "Unknown"


@router.get("/sign-in")
def sign_in_page(request: Request) -> Response:
    if request.state.user:
        return RedirectResponse("/", 303)
    return render(request, "lab/sign_in.html", message=None)


@router.get("/join")
def join_page(request: Request) -> HTMLResponse:
    return render(request, "lab/join.html", shortest=accounts.SHORTEST_PASSWORD)


@router.get("/account")
def account_page(
    request: Request, credential: CurrentCredential, services: AppServices
) -> HTMLResponse:
    user = credential.user
    with services.store.read() as db:
        sessions = select(func.count()).select_from(SessionRecord)
        owned = [
            (dataset, db.scalar(sessions.filter_by(dataset_id=dataset.id)), shares_of(db, dataset))
            for dataset in datasets_of(db, user)
            if dataset.owner_id == user.id
        ]
        tokens = credentials.held_by(db, user.id, "token")
        sign_ins = credentials.held_by(db, user.id, "sign-in")
    return render(
        request,
        "lab/account.html",
        user=user,
        present=credential,
        owned=owned,
        tokens=tokens,
        browsers=[(each, _browser_name(each.label)) for each in sign_ins],
        shortest=accounts.SHORTEST_PASSWORD,
    )


@router.get("/admin/people")
def people_page(request: Request, user: Admin, services: AppServices) -> HTMLResponse:
    with services.store.read() as db:
        people = [
            (person, next(iter(credentials.held_by(db, person.id, "invitation")), None))
            for person in accounts.everyone(db)
        ]
    return render(
        request,
        "lab/people.html",
        user=user,
        people=people,
        days=credentials.INVITATION_LIFETIME.days,
        reachable=is_shared(services.config),
    )
