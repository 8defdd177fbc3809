import gzip

from django.apps import apps
from django.db import connection
from django.urls import reverse

from matching.models import Record, Run, Source, Upload
from review.models import Reconciliation, Verdict
from review.tasks import start_run
from tests import steps
from tests.review.walking import walk

SECRET = """id,name,district
Z1,Gyaranya Zqsecret Post,Sumaila
Z2,Tofawa Zqsecret Clinic,Sumaila
Z3,Zqsecret Hospital,Gaya
"""


def tables_with(word):
    def has(cell):
        data = bytes(cell) if isinstance(cell, bytes | memoryview) else str(cell).encode()
        return word in (gzip.decompress(data) if data.startswith(b"\x1f\x8b") else data).lower()

    found = set()
    with connection.cursor() as cursor:
        for table in {model._meta.db_table for model in apps.get_models()} - {"django_session"}:
            cursor.execute(f"SELECT * FROM {table}")
            found |= {table for row in cursor.fetchall() if any(map(has, row))}
    return found


def delete(admin, source, name=None):
    return admin.post(reverse("delete-source", args=[source.pk]), {"name": name or source.name}, follow=True)


def test_nothing_of_a_deleted_source_stays_but_its_emptied_verdicts(admin, analyst, register, survey):
    other = steps.reconcile(register, survey)
    source = steps.store("Informants", SECRET).source
    reconciliation = steps.reconcile(register, source)
    steps.say(analyst, reconciliation, "A1", "same", "Z1", comment="Zqsecret says so")
    steps.say(analyst, reconciliation, "A4", "none")
    steps.say(analyst, reconciliation, "Z3", "none")
    steps.undo(analyst, reconciliation)
    batch = analyst.post(steps.url("bulk", reconciliation), {"reject": ""})
    analyst.post(f"{batch.url}confirm/")
    steps.work()
    analyst.post(f"{batch.url}undo/")
    analyst.post(steps.url("new-audit", reconciliation), {"size": 2})
    steps.run_again(reconciliation)
    walk(admin, steps.url("compare-runs", reconciliation, one=1, other=2))
    steps.export(admin, other, "master")
    steps.export(admin, reconciliation, "log")
    start_run(reconciliation, None)
    said = list(Verdict.objects.order_by("pk").values_list("answer", "author", "subject", "other"))
    assert {"matching_uploadpart", "review_verdict", "review_export", "review_case"} <= tables_with(b"zqsecret")

    assert "Erasing its data" in delete(admin, source).text
    assert "Informants" not in admin.get("/").text + admin.get(reverse("entities")).text
    steps.work()

    assert "Informants is deleted" in admin.get(reverse("delete-source", args=[source.pk])).text
    assert tables_with(b"zqsecret") == set()
    assert list(Verdict.objects.order_by("pk").values_list("answer", "author", "subject", "other")) == said
    assert (list(Reconciliation.objects.all()), Run.objects.count(), Record.objects.count()) == ([other], 1, 8)
    assert "“Gyaranya Health Post” and “(deleted)” are the same" in steps.entity_page(admin, other, "A1").text
    assert not any("Informants" in page for address, page in walk(admin).items() if "log" not in address)
    assert steps.store("Informants", SECRET).carried_over == 0


def test_the_name_must_be_typed(admin, register):
    page = delete(admin, register, "Survey")
    assert "Nothing was deleted" in page.text
    assert "1 uploaded file with 4 records" in page.text
    assert Source.objects.get() == register


def test_the_last_source_leaves_no_entity_and_no_upload(admin, register):
    steps.reconcile(register, register)
    admin.post(reverse("read-again", args=[register.current_list().pk]))
    steps.queue_list("Register", steps.SURVEY)
    delete(admin, register)
    steps.work()
    assert "No entities yet" in admin.get(reverse("entities")).text
    assert not Upload.objects.exists()
