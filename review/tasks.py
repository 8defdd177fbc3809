from dataclasses import asdict
from functools import partial

from django.db import transaction
from django.tasks import task
from django.utils.module_loading import import_string

from arche_site.accounts.models import User
from matching.models import UNFINISHED, Erasure, Restriction, Run, Work
from matching.work import LONG, perform, register
from packs.errors import InputError
from review.models import Audit, Batch, Comparison, Export, Reconciliation, Round, Sweep
from review.verdicts import lock_sources

# By name, because these modules load libraries that no page needs. Each can start again where an attempt died.
MAKERS: dict[type[Work], str] = {
    Audit: "review.audits.draw",
    Batch: "review.batches.applying.apply",
    Comparison: "review.comparisons.compare",
    Erasure: "review.erasing.erase",
    Export: "review.exports.making.make",
    Restriction: "review.restrictions.apply",
    Sweep: "review.entities.updating.update",
}
KINDS = {model.__name__.lower(): model for model in MAKERS}


def run_stages() -> dict[str, str]:
    from matching.engine.job import STAGES

    return {"loading": "Loading the lists", **STAGES, "pairs": "Storing the pairs", "cases": "Preparing the queue"}


def next_run(reconciliation: Reconciliation) -> Run:
    """Not saved. It pins the newest list of each source, the newest pack and lexicon, the scorer and every setting."""
    from matching.engine.job import Settings

    version = reconciliation.stored_pack.newest()
    pack = version.content
    left, *right = (source.current_list() for source in reconciliation.sources)
    for misfit in filter(None, (used.misfit(pack) for used in (left, *right))):
        raise InputError(f"The pack {pack.title} cannot run on these lists: {misfit}.")
    return Run(
        pack_name=pack.name,
        pack_version=version,
        lexicon_version=reconciliation.lexicon.versions.latest(),
        scorer=reconciliation.scorer,
        settings=asdict(Settings(**{"one_to_one": pack.one_to_one} | reconciliation.settings).for_pack(pack)),
        left_list=left,
        right_list=right[0] if right else None,
    )


@transaction.atomic
def start_run(reconciliation: Reconciliation, user: User | None) -> Round:
    lock_sources(reconciliation)
    if reconciliation.rounds.filter(run__status__in=UNFINISHED).exists():
        raise InputError("A run is under way already.")
    run = next_run(reconciliation)
    run.created_by = user
    run.save()
    reconcile.enqueue(run.pk)
    return reconciliation.rounds.create(run=run, number=reconciliation.rounds.count() + 1)


@task(queue_name=LONG)
def reconcile(pk: int) -> None:
    from review import rounds

    if round := Round.objects.filter(pk=pk).first():
        perform(round.run, partial(rounds.make, round), partial(rounds.discard, round))


@task()
def make(kind: str, pk: int) -> None:
    if work := KINDS[kind]._default_manager.filter(pk=pk).first():
        perform(work, partial(import_string(MAKERS[type(work)]), work))


def enqueue(work: Work) -> None:
    make.enqueue(type(work).__name__.lower(), work.pk)


register(Run, reconcile.enqueue)
for kind, model in KINDS.items():
    register(model, partial(make.enqueue, kind))
