import pytest

from tests.review.api.calling import Caller


@pytest.fixture
def as_viewer(viewer):
    return Caller(viewer.user)


@pytest.fixture
def as_analyst(analyst):
    return Caller(analyst.user)


@pytest.fixture
def as_admin(admin):
    return Caller(admin.user)
