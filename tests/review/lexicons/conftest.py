"""The real engine on lists in which "Anx" against "Annex" holds a pair, and a person's hands on a lexicon."""

import re

import pytest

from packs.models import Lexicon
from packs.pack import load_pack
from tests import steps

REGISTER = """id,name,district
A1,Gyaranya Health Post,Sumaila
A2,Kwandarawa Clinic Annex,Gaya
A3,Zangomari Dispensary,Gaya
"""
SURVEY = """id,name,district
B1,Gyaranya HP,Sumaila
B2,Kwandarawa Clinic Anx,Gaya
B3,Zangomari Dispensary Shut,Gaya
"""


class Hands:
    def __init__(self, client, lexicon):
        self.client, self.lexicon, self.url = client, lexicon, lexicon.get_absolute_url()

    def get(self, path="", **query):
        return self.client.get(self.url + path, query)

    def post(self, path, **form):
        return self.client.post(self.url + path, {"seen": self.lexicon.newest().number} | form, follow=True)

    def save(self, token, value="", section="abbreviations", **form):
        return self.post("entry/save/", section=section, token=token, value=value, **form)

    def publish(self, message="A change"):
        found = re.search(r'name="fingerprint" value="(\w+)"', self.get("draft/").text)
        return self.post("draft/publish/", message=message, fingerprint=found[1] if found else "none")

    def settled(self, path, **query):
        """The page once the worker has done what it asks for."""
        self.get(path, **query)
        steps.work()
        return self.get(path, **query)


@pytest.fixture
def lexicon(db):
    return Lexicon.shipped(load_pack("place"))


@pytest.fixture
def amina(analyst, lexicon):
    return Hands(analyst, lexicon)


@pytest.fixture
def bello(second_analyst, lexicon):
    return Hands(second_analyst, lexicon)


@pytest.fixture
def held(db):
    return steps.reconcile(steps.store("Register", REGISTER).source, steps.store("Survey", SURVEY).source)
