"""Chromium against a real `arche-site serve`, with its worker and a data folder of its own."""

import os
import shlex
import shutil
import subprocess
import sys
import uuid
from contextlib import contextmanager
from urllib.parse import urlsplit

import psycopg
import pytest
from playwright.sync_api import expect, sync_playwright

from tests.steps import PASSWORD

BROWSERS = ["chromium", "chromium-browser", "google-chrome"]
PATIENCE_MS = 60_000

# Set it to try an installed copy in place of this checkout.
COMMAND = shlex.split(os.environ.get("ARCHE_TEST_COMMAND", "")) or [sys.executable, "-m", "arche_site"]


@pytest.fixture(scope="module")
def browser():
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    if path is None:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("Chromium is not on the PATH.")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@contextmanager
def _own_database():
    """On the PostgreSQL server that the other tests use, if they use one."""
    url = os.environ.get("DATABASE_URL")
    if not url:
        yield {}
        return
    name = f"test_browser_{uuid.uuid4().hex}"
    with psycopg.connect(url, autocommit=True) as server:
        server.execute(f"CREATE DATABASE {name}")
        try:
            yield {"DATABASE_URL": urlsplit(url)._replace(path=f"/{name}").geturl()}
        finally:
            server.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture
def setup_link(request, tmp_path):
    options = getattr(request, "param", [])
    environment = {name: value for name, value in os.environ.items() if name != "DJANGO_SETTINGS_MODULE"}
    with (
        _own_database() as database,
        subprocess.Popen(
            [*COMMAND, "serve", "--port", "0", *options],
            env=environment | database | {"ARCHE_HOME": str(tmp_path / "data")},
            cwd=tmp_path,
            stdout=subprocess.PIPE,
            text=True,
        ) as server,
    ):
        try:
            yield next(line.strip() for line in server.stdout if "/setup/" in line)
        finally:
            server.terminate()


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
