"""The one gate that every request and socket passes. Plain ASGI: other middleware skips sockets."""

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import MutableHeaders
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from scenthound.store.refusals import NotSignedIn, TooLarge
from scenthound.web.origins import check_host, check_origin
from scenthound.web.problems import problem
from scenthound.web.services import Services
from scenthound.web.sign_in import follow_link, identify

PUBLIC_PATHS = frozenset({"/healthz", "/sign-in", "/join", "/api/sign-in", "/api/join"})
_MEGABYTE = 1024 * 1024
_HEADERS = {
    # Plotly styles its plots inline, and exports them through data: and blob: images.
    "Content-Security-Policy": "default-src 'self'; script-src 'self'; "
    "style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; object-src 'none'; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
}


class Guard:
    def __init__(self, app: ASGIApp, services: Services) -> None:
        self._app, self._services = app, services

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        connection, answered = HTTPConnection(scope), False
        connection.state.user = connection.state.credential = None

        async def send_with_headers(message: Message) -> None:
            nonlocal answered
            answered = True
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                caching = "no-cache" if scope["path"].startswith("/static/") else "no-store"
                for name, value in (_HEADERS | {"Cache-Control": caching}).items():
                    headers.setdefault(name, value)
            await send(message)

        try:
            app = await self._admit(connection)
            await app(scope, receive, send_with_headers)
        except Exception as error:
            if answered:
                raise
            await problem(connection, error)(scope, receive, send_with_headers)

    async def _admit(self, connection: HTTPConnection) -> ASGIApp:
        config, store, path = self._services.config, self._services.store, connection.scope["path"]
        check_host(connection, config)
        check_origin(connection, config)
        if path == "/healthz" or path.startswith("/static/"):
            return self._app
        if credential := await run_in_threadpool(identify, connection, store):
            connection.state.user, connection.state.credential = credential.user, credential
        is_page = connection.scope.get("method") == "GET" and not path.startswith("/api/")
        if is_page and "token" in connection.query_params:
            return await run_in_threadpool(follow_link, connection, store, config)
        if credential is None and path not in PUBLIC_PATHS:
            raise NotSignedIn(
                "Use your name and password, or a sign-in link."
                if is_page
                else "Sign in first, or send a valid token as “Authorization: Bearer TOKEN”."
            )
        return self._limited(connection)

    def _limited(self, connection: HTTPConnection) -> ASGIApp:
        upload = connection.headers.get("content-type", "").startswith("multipart/form-data")
        megabytes = self._services.config.max_upload_mb if upload and connection.state.user else 1
        if int(connection.headers.get("content-length", 0)) > megabytes * _MEGABYTE:
            raise TooLarge(f"This is larger than the limit of {megabytes} MB.")
        return RequestBodyLimitMiddleware(self._app, megabytes * _MEGABYTE)
