"""Builds the application from the modules of `routes`."""

import importlib
import pkgutil
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import FastAPI

from scenthound.web import routes
from scenthound.web.guard import Guard
from scenthound.web.problems import EXPECTED, problem
from scenthound.web.services import Services


def create_app(services: Services) -> FastAPI:
    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        async with services.host.running():
            yield

    app = FastAPI(
        title="Scenthound",
        lifespan=lifespan,
        # The stock documentation pages load their scripts from other sites.
        openapi_url=None,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    for kind in EXPECTED:
        app.add_exception_handler(kind, problem)
    app.state.services = services
    app.add_middleware(Guard, services=services)
    for found in pkgutil.iter_modules(routes.__path__):
        module = importlib.import_module(f"{routes.__name__}.{found.name}")
        app.include_router(module.router)
    return app
