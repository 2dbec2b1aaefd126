"""What a browser is shown when a page cannot be."""

from fastapi import FastAPI, Request
from fastapi.responses import HTMLResponse

from scenthound.web.rendering import render

_HEADINGS = {
    400: "That did not work",
    403: "This is not open to you",
    404: "The trail ends here",
}


def error_page(request: Request, status: int, message: str) -> HTMLResponse:
    if status == 401:
        return render(request, "lab/sign_in.html", status, message=message)
    heading = _HEADINGS.get(status, "Something went wrong")
    return render(request, "error.html", status, heading=heading, message=message)


def install(app: FastAPI) -> None:
    app.state.error_page = error_page
