from io import BytesIO

import pytest
from django.urls import reverse

from matching.receipts.checking import check_all, trust
from matching.receipts.files import read_receipts
from matching.receipts.signatures import read_keys
from tests import steps

REGISTER = """id,name,district,latitude,longitude,phone,address
A1,Gyaranya Health Post,Sumaila,11.5301,8.9601,08035550101,1 Zqa Road
A2,Kwandarawa Clinic Annex,Gaya,11.8601,9.0101,,2 Zqb Road
A3,Tsebarawa Dispensary,Gaya,11.9,9.1,,
,Ɗan Rimi Maternity,Gaya,11.7,9.2,,
"""
SURVEY = """name,district,latitude,longitude,phone,address
Gyaranya HP,Sumaila,11.5302,8.9601,08035550101,1 Zqa Road
Kwandarawa Clinic Anx,Gaya,11.8601,9.0102,,
Tsebarawa Dispensary,Gaya,12.3,9.1,,
Dan Rimi Maternity,Gaya,11.7,9.2,,
"""


@pytest.fixture
def reconciled(db):
    """By the real engine. A1 is matched, A2 and A3 are held, and the survey has no ids."""
    return steps.reconcile(steps.store("Register", REGISTER).source, steps.store("Survey", SURVEY).source)


@pytest.fixture
def pair(reconciled):
    return steps.current(reconciled).run.pairs.get(left__key="A1", decision="match")


@pytest.fixture
def files(db, tmp_path, monkeypatch):
    """The same lists with their rows turned round, on a machine whose installation is the tests' database."""
    monkeypatch.chdir(tmp_path)
    for name, text in (("register", REGISTER), ("survey", SURVEY)):
        header, *rows = text.splitlines()
        (tmp_path / f"{name}.csv").write_text("\n".join([header, *reversed(rows)]), "utf-8")
    monkeypatch.setattr("arche_site.home.is_installed", lambda: True)
    return "register.csv survey.csv"


@pytest.fixture
def checked(stranger):
    """Checks a download as a stranger would, against the published keys."""

    def check(response):
        trusted = trust(read_keys(stranger.get(reverse("published-keys")).content))
        return check_all(read_receipts(BytesIO(response.getvalue())), trusted)

    return check
