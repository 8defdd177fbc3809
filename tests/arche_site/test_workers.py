from django.apps import apps

from matching import work
from matching.models import Work


def test_every_kind_of_work_can_be_revived(db):
    work.revive_all()
    assert {model for model in apps.get_models() if issubclass(model, Work)} == set(work.KINDS)
