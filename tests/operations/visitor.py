"""A person at a real server, over HTTP."""

import re
import uuid
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from io import BytesIO
from typing import NamedTuple
from urllib.parse import urlsplit

from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from tests.processes import PATIENCE_SECONDS, setup_link, until
from tests.steps import PASSWORD


class Answer(NamedTuple):
    status: int
    url: str | None
    text: str


def as_file(content):
    file = BytesIO(content.encode())
    file.name = "list.csv"
    return file


def hidden_fields(page):
    return dict(re.findall(r'name="(run|known_up_to|fingerprint)" value="(\w+)"', page.text))


class Visitor:
    def __init__(self, server, cookies):
        self.server, self.cookies = server, {"arche_csrf": "x" * 32} | cookies
        self.headers, self.acknowledged = {}, set()

    @classmethod
    def first_admin(cls, *servers):
        """Each server prints a link, and the newest works."""
        visitor = cls(servers[0], {})
        form = {"username": "admin", "password1": PASSWORD, "password2": PASSWORD}
        assert any(visitor.post(urlsplit(setup_link(server)).path, form).url == "/" for server in servers)
        return visitor

    def _ask(self, method, path, body=None):
        headers = {
            "Cookie": "; ".join(f"{name}={value}" for name, value in self.cookies.items() if value != '""'),
            "Content-Type": MULTIPART_CONTENT,
            "X-CSRFToken": self.cookies["arche_csrf"],
        }
        connection = HTTPConnection(urlsplit(self.server.address).netloc, timeout=PATIENCE_SECONDS)
        try:
            connection.request(method, path, body, headers | self.headers)
            response = connection.getresponse()
            for header in response.headers.get_all("Set-Cookie", ()):
                self.cookies |= {name: cookie.coded_value for name, cookie in SimpleCookie(header).items()}
            return Answer(response.status, response.headers["Location"], response.read().decode())
        finally:
            connection.close()

    def get(self, path):
        return self._ask("GET", path)

    def post(self, path, form=None):
        return self._ask("POST", path, encode_multipart(BOUNDARY, form or {}))

    def wait_for(self, path, words):
        until(lambda: words in self.get(path).text)

    def upload(self, text):
        return self.post("/lists/upload/", {"file": as_file(text), "pack": "place"}).url

    def confirm(self, preview, name):
        page = self.post(preview, {"confirm": "", "name": name}).url
        self.wait_for(page, "Reconcile this list")

    def reconcile(self):
        page = self.post("/reconciliations/new/", {"left": 1, "right": 2}).url
        self.wait_for(page, "Download the crosswalk")
        return page

    def give_verdict(self, case):
        """Gives the status of the last answer. If a page said "Saved", the comment joins `acknowledged`."""
        page, comment = self.get(case), uuid.uuid4().hex
        if page.status != 200:
            return page.status
        answer = self.post(f"{case}verdict/", hidden_fields(page) | {"answer": "unsure", "comment": comment})
        if answer.status != 302:
            return answer.status
        page = self.get("/lists/")
        if "Saved: " in page.text:
            self.acknowledged.add(comment)
        self.cookies.pop("messages", None)
        return page.status
