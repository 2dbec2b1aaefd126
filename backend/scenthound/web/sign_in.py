"""Who a request is from: a bearer token, a cookie, or a link that becomes a cookie."""

from datetime import timedelta
from urllib.parse import quote, urlencode

from sqlalchemy.orm import Session
from starlette.requests import HTTPConnection
from starlette.responses import RedirectResponse, Response

from scenthound.config import ServerConfig
from scenthound.store import credentials
from scenthound.store.database import Store
from scenthound.store.models import Credential
from scenthound.store.refusals import NotSignedIn


def cookie_name(connection: HTTPConnection) -> str:
    """Browsers share cookies between ports, and two servers must not sign each other out."""
    return f"scenthound-{connection.url.port or 'web'}"


def identify(connection: HTTPConnection, store: Store) -> Credential | None:
    scheme, _, token = connection.headers.get("authorization", "").partition(" ")
    cookie = connection.cookies.get(cookie_name(connection))
    with store.read() as db:
        if scheme.lower() == "bearer":
            return credentials.find(db, token.strip(), credentials.BEARER_KINDS)
        return credentials.find(db, cookie, ["sign-in"]) if cookie else None


def start_sign_in(
    db: Session, user_id: str, connection: HTTPConnection, response: Response, config: ServerConfig
) -> None:
    lifetime = timedelta(days=config.sign_in_days)
    browser = connection.headers.get("user-agent", "")[:200]
    _, secret = credentials.issue(db, user_id, "sign-in", lifetime, label=browser)
    response.set_cookie(
        cookie_name(connection),
        secret,
        max_age=int(lifetime.total_seconds()),
        httponly=True,
        samesite="lax",
        secure=connection.url.is_secure or (config.public_url or "").startswith("https:"),
    )


def follow_link(connection: HTTPConnection, store: Store, config: ServerConfig) -> Response:
    """Trade `?token=` for a cookie, and take it out of the address bar."""
    rest = urlencode([pair for pair in connection.query_params.multi_items() if pair[0] != "token"])
    # One leading slash only: two would name another host.
    path = "/" + quote(connection.scope["path"].lstrip("/"))
    response = RedirectResponse(path + (f"?{rest}" if rest else ""), status_code=303)
    with store.write() as db:
        link = credentials.find(db, connection.query_params["token"], ["link", "environment"])
        if link is not None:
            start_sign_in(db, link.user_id, connection, response, config)
            if link.kind == "link":
                db.delete(link)
        elif connection.state.user is None:
            raise NotSignedIn(
                "This sign-in link has been used or has expired. "
                "Restart Scenthound, or run “scenthound recover”, for a new one."
            )
    return response
