"""Several people on a server of their own, each with a browser."""

import os
from pathlib import Path

import pytest

from scenthound.store import credentials
from tests.web.servers import running_server


@pytest.fixture
def server(tmp_path):
    with running_server(tmp_path / "home") as running:
        yield running


@pytest.fixture
def person(server, new_page):
    """Makes an account, and gives its client, whose `page` is a signed-in browser."""

    def arrive(name, role="member"):
        client = server.person(name, role)
        with server.services.store.write() as db:
            _, secret = credentials.issue(db, client.user_id, "link")
        client.page = new_page(signed_in=False)
        client.page.context.request.get(f"/?token={secret}")
        return client

    return arrive


def press(within, name):
    within.get_by_role("button", name=name, exact=True).click()


def type_into(within, values):
    for label, value in values.items():
        within.get_by_label(label, exact=True).fill(value)


def photograph(page, name):
    """Into the folder that SCENTHOUND_SCREENSHOTS names, if any."""
    if folder := os.environ.get("SCENTHOUND_SCREENSHOTS"):
        page.screenshot(path=Path(folder, f"{name}.png"), full_page=True)
