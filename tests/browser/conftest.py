"""Chromium against a real `arche-site serve`, with its worker and a data folder of its own."""

import os
import shutil
from contextlib import closing
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tests import processes
from tests.steps import PASSWORD

BROWSERS = ["chromium", "chromium-browser", "google-chrome"]
PATIENCE_MS = 60_000


@pytest.fixture(scope="module")
def browser():
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    if path is None:
        processes.missing("Chromium is not on the PATH.")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def setup_link(request, tmp_path):
    with (
        processes.own_database(os.environ.get("DATABASE_URL")) as database,
        closing(processes.Machine(tmp_path / "data", **database)) as machine,
    ):
        yield processes.setup_link(machine.serve(*getattr(request, "param", [])))


@pytest.fixture
def new_page(browser, setup_link):
    """Opens windows that share no cookies. A script error, a breach of the policy or another host fails the test."""
    pages, faults, hosts = [], [], set()

    def opened(**options):
        page = browser.new_page(**{"viewport": {"width": 1366, "height": 768}} | options)
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda message: "Content Security Policy" in message.text and faults.append(message.text))
        page.on("response", lambda response: response.status >= 400 and faults.append(response.url))
        page.on("request", lambda request: hosts.add(urlsplit(request.url).netloc))
        pages.append(page)
        return page

    yield opened
    for page in pages:
        page.close()
    assert faults == []
    assert hosts == {urlsplit(setup_link).netloc}


@pytest.fixture
def page(new_page, setup_link):
    """Signed in as the first admin."""
    page = new_page()
    page.goto(setup_link)
    page.get_by_label("Username").fill("admin")
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password confirmation").fill(PASSWORD)
    page.get_by_role("button", name="Create account").click()
    return page
