"""What a training was made with, and whether that has changed since."""

from typing import Any

from django.conf import settings

from matching.models import Run
from packs.compared import uses_encoder
from packs.models import PackVersion
from review.scorers.models import Training


def _reading(version: PackVersion) -> dict[str, Any]:
    """What gives a pair's numbers their meaning."""
    from matching.engine.job import ENGINE_VERSION

    encoder = settings.ARCHE_ENCODER if uses_encoder(version.content) else ""
    return {"pack": version.pk, "encoder": encoder, "engine": ENGINE_VERSION}


def pins_of(run: Run) -> dict[str, Any]:
    assert run.pack_version is not None
    return _reading(run.pack_version) | {"lists": [used.pk for used in run.lists], "lexicon": run.lexicon_version_id}


def staleness(training: Training) -> str:
    """Why its scorer no longer fits, as in "the pack has changed". Empty if it does."""
    if not training.pins:
        return ""
    now = _reading(training.reconciliation.stored_pack.newest())
    changed = [f"the {name}" for name, value in now.items() if training.pins[name] != value]
    return f"{' and '.join(changed)} {'has' if len(changed) == 1 else 'have'} changed" if changed else ""


def has_older_inputs(training: Training) -> bool:
    """Its scorer still fits then, but its counts are off."""
    reconciliation = training.reconciliation
    lists = [source.stored_lists().values_list("pk", flat=True).first() for source in reconciliation.sources]
    lexicon = reconciliation.lexicon.versions.values_list("pk", flat=True).latest()
    return [training.pins["lists"], training.pins["lexicon"]] != [lists, lexicon]
