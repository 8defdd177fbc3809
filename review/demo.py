"""Two made-up lists and a finished run, to try the product on."""

from io import BytesIO

import polars as pl

from matching import uploads
from matching.intake import guess_mapping
from matching.models import UNFINISHED, Source, Status
from matching.spreadsheet import write_csv
from matching.storage import read_upload
from matching.synthetic import generate
from matching.tasks import store_list
from matching.work import cancel
from packs.models import Lexicon
from review.models import Reconciliation
from review.tasks import reconcile, start_run

SIZE = 1_500
SEED = 1
OVERLAP = 0.7


def load_demo() -> Reconciliation:
    """Do whatever part is not done yet, here and now, so that the first page already has a queue."""
    lists = generate(SIZE, SEED, OVERLAP)
    left, right = _source("Demo register", lists.left), _source("Demo survey", lists.right)
    reconciliation = Reconciliation.objects.filter(left_source=left, right_source=right).last()
    if reconciliation is None:
        reconciliation = Reconciliation.objects.create(
            name=f"{left} and {right}", left_source=left, right_source=right, lexicon=Lexicon.shipped(left.pack)
        )
    if reconciliation.current_id is None:
        for interrupted in reconciliation.rounds.filter(run__status__in=UNFINISHED):
            cancel(interrupted.run)
        reconcile.call(start_run(reconciliation, None).pk)
    return reconciliation


def _source(name: str, records: pl.DataFrame) -> Source:
    source = Source.objects.filter(made_up=True, name__startswith=name).first()
    if source is None:
        is_taken = Source.objects.filter(name__iexact=name).exists()
        source = Source.objects.create(name=f"{name} (made up)" if is_taken else name, pack_name="place", made_up=True)
    if not source.lists.filter(status=Status.DONE).exists():
        for interrupted in source.lists.all():
            cancel(interrupted)
        file = BytesIO()
        write_csv(records, file)
        upload = uploads.receive(f"{name.lower().replace(' ', '-')}.csv", file.getvalue(), source.pack_name, source)
        mapping = guess_mapping(read_upload(upload, {}), source.pack)
        store_list.call(uploads.confirm(upload, source, mapping, {}, None).pk)
    return source
