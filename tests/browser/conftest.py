import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.web.servers import running_server


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    with running_server(tmp_path_factory.mktemp("home")) as running:
        yield running


@pytest.fixture(scope="package")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("needs chromium on PATH")
    expect.set_options(timeout=20_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def new_page(browser, server):
    """Opens a page with cookies of its own. A script error or CSP violation fails the test."""
    contexts, faults = [], []

    def note(message):
        # Chromium logs each refused request, which is how bad input is meant to end.
        if message.type == "error" and "responded with a status of 4" not in message.text:
            faults.append(message.text)

    def open_page(signed_in=True):
        context = browser.new_context(base_url=server.url, viewport={"width": 1366, "height": 850})
        contexts.append(context)
        context.on("console", note)
        context.on("weberror", lambda fault: faults.append(fault.error.stack))
        if signed_in:
            context.request.get(server.link)
        return context.new_page()

    yield open_page
    seen = list(faults)
    for context in contexts:
        context.close()
    assert seen == []


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture(scope="package")
def demo_id(server):
    return server.client.post("/api/datasets/demo").json()["id"]
