"""Every failure as a plain message: JSON under /api, a page elsewhere."""

import logging

from fastapi.exceptions import RequestValidationError
from sqlalchemy.exc import DataError, IntegrityError
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection, Request
from starlette.responses import JSONResponse, Response

from scenthound.errors import InputError
from scenthound.options import first_fault
from scenthound.store.database import OUTAGES
from scenthound.store.refusals import Refusal
from scenthound.web.rendering import render

EXPECTED = (InputError, HTTPException, RequestValidationError, DataError, IntegrityError, *OUTAGES)
_HEADINGS = {400: "That did not work", 403: "This is not open to you", 404: "The trail ends here"}
logger = logging.getLogger("scenthound")


def _invalid(error: RequestValidationError) -> str:
    fault = error.errors()[0]
    if fault["type"] == "json_invalid":
        return "The body is not valid JSON."
    if isinstance(fault.get("input"), bytes):
        return "Send the body with Content-Type: application/json."
    return f"In {first_fault(error.errors(), 'the request', skip=1)}."


def _explain(error: Exception) -> tuple[int, str]:
    if isinstance(error, InputError):
        return error.status if isinstance(error, Refusal) else 400, str(error)
    if isinstance(error, RequestValidationError):
        return 400, _invalid(error)
    if isinstance(error, HTTPException):
        return error.status_code, error.detail
    if isinstance(error, DataError):
        return 400, "The request holds a value that cannot be stored."
    if isinstance(error, IntegrityError):
        return 409, "Something that this depends on has just changed. Reload and try again."
    if isinstance(error, OUTAGES):
        logger.error("The database failed: %s", getattr(error, "orig", error))
        return 503, "The database is unreachable or its disk is full. Try again in a moment."
    logger.error("A request failed.", exc_info=error)
    return 500, "Something went wrong on the server. Its log has the details."


def problem(connection: HTTPConnection, error: Exception) -> Response:
    status, message = _explain(error)
    scope = connection.scope
    if scope["type"] == "websocket" or scope["path"].startswith("/api/"):
        challenge = {"WWW-Authenticate": "Bearer"} if status == 401 else None
        return JSONResponse({"detail": message}, status, challenge)
    if status == 401:
        return render(Request(scope), "lab/sign_in.html", status, message=message)
    heading = _HEADINGS.get(status, "Something went wrong")
    return render(Request(scope), "error.html", status, heading=heading, message=message)
