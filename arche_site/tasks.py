"""The kinds of work that do not register themselves."""

from functools import partial

from matching.models import Reading, RecordList, Run
from matching.tasks import store_list, take_sample
from matching.work import register
from review.lexicons.models import IndexedList, Study
from review.lexicons.tasks import index_list, make_study
from review.tasks import KINDS, make, reconcile

register(Reading, take_sample.enqueue)
register(RecordList, store_list.enqueue)
register(Run, reconcile.enqueue)
register(Study, make_study.enqueue)
register(IndexedList, index_list.enqueue)
for kind, model in KINDS.items():
    register(model, partial(make.enqueue, kind))
