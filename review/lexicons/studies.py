"""Asking for a preview or for suggestions. The same question is worked out once."""

import hashlib
import json

from django.db import transaction
from django.db.models import Max

from arche_site.accounts.models import User
from matching.models import Status
from packs.models import LexiconVersion
from review.lexicons.models import Study
from review.lexicons.tasks import make_study
from review.models import Reconciliation, Verdict


def study_for(reconciliation: Reconciliation, version: LexiconVersion, user: User, draft: str = "") -> Study:
    """A preview of the YAML in `draft`, or without one the suggestions for the version."""
    from matching.engine.job import ENGINE_VERSION

    verdicts = Verdict.objects.between(reconciliation.left_source_id, reconciliation.right_source_id)
    pins = [
        [ENGINE_VERSION, reconciliation.pk, reconciliation.settings, reconciliation.scorer_id, version.pk, draft],
        reconciliation.stored_pack.newest().pk,
        [source.stored_lists().values_list("pk").first() for source in reconciliation.sources],
        verdicts.aggregate(latest=Max("pk")),
    ]
    fingerprint = hashlib.sha256(json.dumps(pins, sort_keys=True).encode()).hexdigest()
    if known := Study.objects.exclude(status=Status.FAILED).filter(fingerprint=fingerprint).first():
        return known

    with transaction.atomic():
        version.lexicon.lock()
        Study.objects.filter(fingerprint=fingerprint, status=Status.FAILED).delete()
        about = {"lexicon": version.lexicon, "reconciliation": reconciliation, "created_by": user}
        study, is_new = Study.objects.get_or_create(
            fingerprint=fingerprint, defaults=about | {"published": version.text, "draft": draft}
        )
        if is_new:
            earlier = Study.objects.filter(**about).exclude(pk=study.pk)
            (earlier.exclude(draft="") if draft else earlier.filter(draft="")).delete()  # which also stops them
            make_study.enqueue(study.pk)
    return study
