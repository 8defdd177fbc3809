"""The fixed cast, a person for each role and a second analyst, and two small lists to reconcile."""

import pytest
from django.test import Client

from arche_site.accounts.models import Role, User
from tests import steps


def _signed_in(username, role):
    client = Client()
    client.user = User(username=username, role=role)
    client.user.set_password(steps.PASSWORD)
    client.user.save()
    client.force_login(client.user)
    return client


@pytest.fixture
def stranger(db):
    return Client()


@pytest.fixture
def viewer(db):
    return _signed_in("viewer", Role.VIEWER)


@pytest.fixture
def analyst(db):
    return _signed_in("analyst", Role.ANALYST)


@pytest.fixture
def second_analyst(db):
    return _signed_in("second-analyst", Role.ANALYST)


@pytest.fixture
def admin(db):
    return _signed_in("admin", Role.ADMIN)


@pytest.fixture
def register(db):
    return steps.store("Register", steps.REGISTER).source


@pytest.fixture
def survey(db):
    return steps.store("Survey", steps.SURVEY).source


@pytest.fixture
def engine(monkeypatch):
    """Stands in for the engine, so that tests of pages do not depend on its weights."""
    scripted = steps.ScriptedEngine()
    monkeypatch.setattr("matching.engine.pipeline.run", scripted)
    return scripted


@pytest.fixture
def linked(engine, register, survey):
    """A1 is matched, A2 has two candidates, A3 competes with it for B3, and A4 and B4 are alone."""
    engine.pairs = [
        ("A1", "B1", "match", 0.99),
        ("A2", "B2", "review", 0.6),
        ("A2", "B3", "review", 0.3),
        ("A3", "B3", "review", 0.4),
        ("A4", "B4", "no_match", 0.01),
    ]
    return steps.reconcile(register, survey)


@pytest.fixture
def deduped(engine, register):
    """A1 and A2 are matched, and A3 may be either."""
    engine.pairs = [("A1", "A2", "match", 0.99), ("A2", "A3", "review", 0.6), ("A1", "A3", "review", 0.5)]
    return steps.reconcile(register, register)


@pytest.fixture
def regional(engine, db):
    """Two states and their districts, with points. N1 and N2 are matched, N3 to N5 in review, and N6 alone."""
    engine.pairs = [
        *[("N1", "S1", "match", 0.99), ("N2", "S2", "match", 0.85), ("N3", "S3", "review", 0.7)],
        *[("N4", "S4", "review", 0.5), ("N5", "S5", "review", 0.2), ("N6", "S6", "no_match", 0.05)],
    ]
    return steps.reconcile(steps.store("National", steps.NATIONAL).source, steps.store("Sweep", steps.SWEEP).source)
