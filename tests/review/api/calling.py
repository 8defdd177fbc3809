"""A client that calls operations by their ids, and holds every answer to the OpenAPI document."""

import json
import re

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from jsonschema import Draft202012Validator

from review.api.models import Token
from review.api.routes import document
from tests import steps

OPERATIONS = {
    operation["operationId"]: operation | {"path": path, "method": method}
    for path, methods in document()["paths"].items()
    for method, operation in methods.items()
}
# Against `steps.NATIONAL`, one point is so far off that the real engine must hold its pair for review.
MOVED = steps.NATIONAL.replace("\nN", "\nM").replace("11.5401,8.9701", "12.5401,8.9701")


def file(content, name="list.csv"):
    return SimpleUploadedFile(name, content if isinstance(content, bytes) else content.encode())


def conforms(operation, response):
    responses = operation["responses"]
    declared = responses.get(str(response.status_code)) or responses[f"{response.status_code // 100}XX"]
    schema = declared["content"][response["Content-Type"].partition(";")[0]]["schema"]
    if not response.streaming:
        Draft202012Validator(schema | {"components": document()["components"]}).validate(response.json())


class Caller:
    def __init__(self, user=None, role=None, client=None):
        self.user, self.secret = user, user and Token.issue(user, "test", role or user.role)
        self.client = client or Client(headers={"Authorization": f"Bearer {self.secret}"} if user else {})

    def send(self, name, /, **given):
        operation = OPERATIONS[name]
        path = re.sub(r"{(\w+)}", lambda part: str(given.pop(part[1])), operation["path"])
        if "application/json" in operation.get("requestBody", {}).get("content", {}):
            response = self.client.post(path, json.dumps(given), "application/json")
        else:
            response = getattr(self.client, operation["method"])(path, given)
        conforms(operation, response)
        return response

    def __call__(self, name, /, **given):
        """The answer, once any worker has done its part."""
        for _ in range(3):
            if "Retry-After" not in (response := self.send(name, **given)):
                break
            steps.work()
        assert response.status_code < 300, response.json()
        return response.getvalue() if response.streaming else response.json()

    def refused(self, name, /, **given):
        response = self.send(name, **given)
        assert 400 <= response.status_code < 500, response.json()
        return response.json()

    def all(self, name, /, **given):
        page = self(name, **given)
        following = self.all(name, **given | {"cursor": page["next_cursor"]}) if page["next_cursor"] else []
        return page["items"] + following

    def store(self, text, **choices):
        stored = self("confirm_upload", upload_id=self("upload_file", file=file(text))["id"], **choices)
        steps.work()
        return self("get_list", list_id=stored["id"])

    def verdict(self, reconciliation, key, answer, candidate=None, **more):
        """What to send to `give_verdict`, after a look at the case now."""
        about = {"reconciliation_id": reconciliation.pk, "subject": steps.case(reconciliation, key).subject_id}
        case = self("get_case", **about)
        other = candidate and steps.case(reconciliation, candidate).subject_id
        return (
            about
            | {"answer": answer, "candidate": other, "run": case["run"], "known_up_to": case["known_up_to"]}
            | more
        )

    def say(self, *arguments, **more):
        return self("give_verdict", **self.verdict(*arguments, **more))
