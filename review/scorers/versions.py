"""Putting a scorer to use, and going back. Only a person does either."""

from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from arche_site.accounts.models import User
from arche_site.audit.log import record
from matching.models import Run, Scorer, Status
from packs.errors import InputError
from review import verdicts
from review.models import Reconciliation
from review.scorers.models import UNLABELLED, Training, Version
from review.scorers.pins import staleness

THRESHOLDS = ("match_at", "review_at")


def ready(reconciliation: Reconciliation) -> Training | None:
    """The newest training, if it found a better scorer and nobody has chosen one since."""
    done = reconciliation.trainings.filter(Q(tried=None) | Q(is_better=True), status=Status.DONE)
    newest = done.defer("report").order_by("pk").last()
    if not (newest and newest.is_better and newest.against_id == reconciliation.scorer_id):
        return None
    is_answered = reconciliation.scorer_versions.filter(created_at__gt=newest.finished_at).exists()
    return None if is_answered or staleness(newest) else newest


def elsewhere(reconciliation: Reconciliation) -> QuerySet[Version]:
    """The scorers that other reconciliations of this kind of list have learned and used."""
    others = Reconciliation.objects.standing().filter(left_source__pack_name=reconciliation.left_source.pack_name)
    learned = Version.objects.filter(scorer__isnull=False, training__tried=None)
    again = learned.filter(scorer=OuterRef("scorer"), number__lt=OuterRef("number"))
    found = learned.filter(~Exists(again), reconciliation__in=others.exclude(pk=reconciliation.pk))
    return found.select_related("reconciliation").order_by("-pk")


@transaction.atomic
def activate(training: Training, thresholds: dict[str, float], user: User) -> Version:
    if not training.offers_a_scorer:
        raise InputError(
            "That scorer has not passed a validation on this reconciliation's verdicts."
            if training.tried_id
            else "That training has no scorer to activate."
        )
    if stale := staleness(training):
        raise InputError(f"That training is stale: {stale} since. Train again.")
    for name in THRESHOLDS:
        if thresholds.get(name) not in [row[name] for row in training.report["proposed"][f"by_{name}"]]:
            raise InputError("Choose thresholds that the training has tried.")
    label = _label(training)
    version = Version(scorer_id=training.scorer_id, label=label, thresholds=thresholds, training=training, author=user)
    return _put_to_use(training.reconciliation_id, version, "Scorer activated")


@transaction.atomic
def restore(earlier: Version, user: User) -> Version:
    same = {name: getattr(earlier, name) for name in ("scorer_id", "label", "thresholds", "training_id")}
    version = Version(restores=earlier.number, author=user, **same)
    return _put_to_use(earlier.reconciliation_id, version, "Scorer restored")


def is_in_use(version: Version, reconciliation: Reconciliation) -> bool:
    return (version.scorer_id, version.thresholds) == (reconciliation.scorer_id, thresholds_of(reconciliation))


def thresholds_of(reconciliation: Reconciliation) -> dict[str, float]:
    return {name: value for name, value in reconciliation.settings.items() if name in THRESHOLDS}


def _label(training: Training) -> str:
    if training.scorer is None:
        return UNLABELLED
    learned = f"{training.report['proposed']['label'].capitalize()}, from {training.scorer.data['verdicts']:,} answers"
    return f"{learned} elsewhere" if training.tried_id else learned


def _put_to_use(pk: int, version: Version, action: str) -> Version:
    verdicts.lock_sources(Reconciliation.objects.get(pk=pk))
    reconciliation = Reconciliation.objects.get(pk=pk)  # as it is under the lock
    if is_in_use(version, reconciliation):
        raise InputError("That scorer is in use already, with those thresholds.")
    last = reconciliation.scorer_versions.first() or reconciliation.scorer_versions.create(
        number=1, label=UNLABELLED, thresholds=thresholds_of(reconciliation)
    )
    version.reconciliation, version.number = reconciliation, last.number + 1
    version.save()
    others = {name: value for name, value in reconciliation.settings.items() if name not in THRESHOLDS}
    reconciliation.scorer_id, reconciliation.settings = version.scorer_id, others | version.thresholds
    reconciliation.save(update_fields=["scorer", "settings"])
    chosen = [f"{name.replace('_', ' ')} {value:g}" for name, value in version.thresholds.items()]
    record(action, ", ".join([f"{reconciliation}: {version}", *chosen]), by=version.author)
    return version


def delete_unused_scorers(**signal: Any) -> None:
    """After a reconciliation is deleted. A scorer that another one has taken over stays."""
    unused = Scorer.objects.only("pk")
    uses = [(Run, "scorer"), (Reconciliation, "scorer"), *((Training, name) for name in ("scorer", "tried", "against"))]
    for model, name in uses:
        unused = unused.exclude(Exists(model._default_manager.filter(**{name: OuterRef("pk")})))
    unused.delete()
