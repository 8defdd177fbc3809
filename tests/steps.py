"""What the application's tests do again and again. Records are named by their ids in the files."""

import csv
import io
import re
from functools import cache

import polars as pl
from django.urls import reverse
from django_tasks_db.models import DBTaskResult

from matching import uploads
from matching.engine.job import Job, Result
from matching.engine.pipeline import run as real_engine
from matching.intake import guess_mapping
from matching.models import Source
from matching.storage import read_upload
from packs.lexicon import shipped_lexicon
from packs.models import Lexicon
from packs.pack import load_pack
from review.models import Reconciliation, Round, Verdict
from review.tasks import start_run

PASSWORD = "correct horse battery"

REGISTER = """id,name,district,beds
A1,Gyaranya Health Post,Sumaila,2
A2,Tofawa Clinic,Sumaila,10
A3,Tofawa Maternity,Sumaila,
A4,Kwandarawa Dispensary,Gaya,4
"""
SURVEY = """id,name,district
B1,Gyaranya Health Post,Sumaila
B2,Tofawa Health Clinic,Sumaila
B3,Tofawa Maternity Clinic,Sumaila
B4,Zangomari Hospital,Gaya
"""
NATIONAL = """id,name,state,district,latitude,longitude,code,owner
N1,Gyaranya Health Post,Kano,Sumaila,11.5301,8.9601,0071,Public
N2,Tofawa Clinic,Kano,Gaya,,,0072,Private
N3,Kwandarawa Dispensary,Kano,Sumaila,11.5401,8.9701,0073,Public
N4,Zangomari Hospital,Katsina,Daura,13.0301,8.3201,0074,Public
N5,Dambo Maternity,KANO,Gaya,11.8601,9.0101,0075,Public
N6,=Rimaye Clinic,Katsina,Daura,13.0401,8.3301,0076,@home
"""
SWEEP = """id,name,type,state,district,latitude,longitude
S1,Gyaranya HP,Health post,Kano,Sumaila,11.5351,8.9601
S2,Tofawa Clinic,Clinic,Kano,Gaya,11.8701,9.0001
S3,Kwandarawa Clinic,Clinic,Kano,Sumaila,11.5421,8.9711
S4,Zango Hospital,Hospital,Katsina,Daura,13.0311,8.3211
S5,Dambo Clinic,Clinic,Kano,Gaya,,
S6,Ɗan Rimi Sabuwa,Clinic,Katsina,Daura,13.0501,8.3401
S7,Yakasai Health Post,Health post,Jigawa,Dutse,11.7501,9.3401
"""


@cache
def _real_result():
    pack = load_pack("place")
    left, right = (pl.read_csv(text.encode()).select("id", "name", admin2="district") for text in (REGISTER, SURVEY))
    return real_engine(Job(pack, shipped_lexicon(pack), left, right))


class ScriptedEngine:
    """Gives the decisions in `pairs`, each with the evidence of one real pair. `meanwhile` happens during the run."""

    REASONS = {"match": "evidence", "review": "uncertain", "no_match": "weak"}

    def __init__(self):
        self.pairs = []
        self.jobs = []
        self.meanwhile = lambda: None

    def __call__(self, job, progress, spread):
        self.jobs.append(job)
        self.meanwhile()
        progress("decisions", 1)
        lefts, rights = job.left["id"].to_list(), (job.left if job.right is None else job.right)["id"].to_list()
        real = _real_result()
        like = real.pairs.row(0, named=True)
        rows = [
            like
            | {"left": lefts.index(left), "right": rights.index(right), "probability": probability}
            | {"decision": decision, "reason": self.REASONS[decision]}
            for left, right, decision, probability in self.pairs
        ]
        return Result(pl.DataFrame(rows, schema=real.pairs.schema), real.context)


def work():
    """Do the waiting tasks here, inside the test's transaction."""
    while waiting := DBTaskResult.objects.ready().first():
        waiting.task.call(*waiting.args_kwargs["args"])
        waiting.delete()


def queue_list(name, text, pack="place"):
    source, _ = Source.objects.get_or_create(name=name, pack_name=pack)
    upload = uploads.receive("list.csv", text.encode(), pack, source)
    return uploads.confirm(upload, source, guess_mapping(read_upload(upload, {}), source.pack), {}, None)


def store(name, text, pack="place"):
    record_list = queue_list(name, text, pack)
    work()
    record_list.refresh_from_db()
    return record_list


def reconcile(left, right, **settings):
    reconciliation = Reconciliation.objects.create(
        name=f"{left} and {right}",
        left_source=left,
        right_source=right,
        lexicon=Lexicon.shipped(left.pack),
        settings=settings,
    )
    run_again(reconciliation)
    return reconciliation


def run_again(reconciliation):
    start_run(reconciliation, None)
    work()
    reconciliation.refresh_from_db()


def current(reconciliation):
    return Round.objects.get(current_of=reconciliation)


def case(reconciliation, key):
    return current(reconciliation).cases.get(record__key=key)


def states(reconciliation):
    """Each state's records. The stored counts must agree with them."""
    round = current(reconciliation)
    found = {}
    for key, state in round.cases.order_by("record__key").values_list("record__key", "state"):
        found[state] = f"{found.get(state, '')} {key}".strip()
    for side in ("left", "right"):
        for state in ("matched", "review", "alone"):
            assert round.count(side, state) == round.cases.filter(side=side, state=state).count()
    assert round.waiting == round.cases.filter(is_open=True).count()
    return found


def open_case(client, reconciliation, key):
    """Look at a case now, and get a function that answers it later."""
    url = case(reconciliation, key).get_absolute_url()
    form = dict(re.findall(r'name="(run|known_up_to)" value="(\d+)"', client.get(url).text))

    def answer(answer, candidate=None, **more):
        chosen = {"candidate": case(reconciliation, candidate).subject_id} if candidate else {}
        return client.post(f"{url}verdict/", form | chosen | more | {"answer": answer}, follow=True)

    return answer


def say(client, reconciliation, key, answer, candidate=None, **more):
    return open_case(client, reconciliation, key)(answer, candidate, **more)


def undo(client, reconciliation, verdict=None):
    verdict = verdict or Verdict.objects.in_force().latest("pk")
    return client.post(reverse("undo-verdict", args=[reconciliation.pk, verdict.pk]), follow=True)


def crosswalk(client, reconciliation):
    content = client.get(reverse("crosswalk", args=[reconciliation.pk])).getvalue()
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))


def links(client, reconciliation):
    return [(row["left_id"], row["right_id"]) for row in crosswalk(client, reconciliation)]


def url(name, reconciliation, *arguments, **query):
    return reverse(name, args=[reconciliation.pk, *arguments], query=query or None)


def finished(client, response):
    """The page that a request for background work led to, once the work is done."""
    work()
    return client.get(response.url)


def export(client, reconciliation, kind, format="csv", **options):
    """Its page, and its file."""
    page = finished(client, client.post(url("exports", reconciliation), {"kind": kind, "format": format, **options}))
    return page, client.get(f"{page.context['export'].get_absolute_url()}file/").getvalue()


def exported_rows(client, reconciliation, kind, **options):
    return list(csv.DictReader(io.StringIO(export(client, reconciliation, kind, **options)[1].decode("utf-8-sig"))))


def entity_page(client, reconciliation, key):
    client.get(reverse("entities"))
    work()
    return client.get(reverse("entity-of", args=[case(reconciliation, key).subject_id]), follow=True)
