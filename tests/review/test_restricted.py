import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import resolve, reverse

from matching.masking import Mask
from matching.models import Restriction, Source
from matching.restricting import restrict
from review.cases import build
from review.exports.catalogue import offers
from review.models import Export
from review.sheet import sheet
from review.tasks import make
from tests import steps
from tests.review.walking import walk

# Every restricted value has "zq", or the digits 7391.
SENTINEL = re.compile(r"zq|(?<![\d:])(0803)?7391|\.7391", re.IGNORECASE)
SECRETS = ["other names", "type", "district", "gps", "address", "phone", "code", "in charge"]
MUST_BE_WALKED = {
    "audit",
    "entities",
    "entity",
    "lexicon-areas",
    "lexicon-suggestions",
    "team",
    "verdicts",
}
NAMES = ["Gyaranya", "Tofawa", "Kwandarawa", "Zangomari", "Dambo", "Rimaye", "Yakasai", "Sabuwa"]


def clinics(mark, district, numbers, points=None):
    rows = [
        f"{mark}{n},{NAMES[n]} Clinic,Zqalias{n},Zqtype,Kano,{district},{(points or {}).get(n, f'1{n}.7391 8.7391')},"
        f"{n} Zqstreet Road,08037391{n:03},ZQ{n}{mark if n == 1 else ''},Zqperson"
        for n in numbers
    ]
    return "\n".join(["id,name,other names,type,state,district,gps,address,phone,code,in charge", *rows])


def mark(admin, record_list, *headers):
    page = admin.post(
        reverse("restrict-columns", args=[record_list.pk]), {"marking": 1, "restricted": headers}, follow=True
    )
    steps.work()
    return page


def leaks(pages):
    return {
        address: text[max(found.start() - 80, 0) : found.end() + 30]
        for address, page in pages.items()
        if (found := SENTINEL.search(text := re.sub(r'value="\w{64}"', "", page)))
    }


@pytest.fixture
def planted(admin, analyst):
    """With a changed record, verdicts, a batch, an audit and two runs, all from before anything was restricted."""
    left = steps.store("Register", clinics("A", "Zqnorth", range(7), {5: "zqwrong 8"}))
    right = steps.store("Survey", clinics("B", "Zqnorth Zqother", [0, 1, 2, 3, 4, 7]))
    reconciliation = steps.reconcile(left.source, right.source)
    steps.say(analyst, reconciliation, "A2", "same", "B2")
    left = steps.store("Register", clinics("A", "Zqnorth", range(7), {5: "zqwrong 8", 2: "12.7391 9.7391"}))
    steps.run_again(reconciliation)
    analyst.post(steps.url("new-audit", reconciliation), {"size": 2})
    batch = analyst.post(steps.url("bulk", reconciliation, state="matched", area="Kano › Zqnorth"), {"accept": ""})
    analyst.post(f"{batch.url}confirm/")
    draft = analyst.post(steps.url("bulk", reconciliation), {"reject": ""})
    assert "/batches/" in batch.url
    steps.work()
    lexicon = reconciliation.lexicon_id
    starts = [
        draft.url,
        batch.url,
        reconciliation.get_absolute_url(),
        steps.url("dashboard", reconciliation, area="Kano"),
        *(reverse(name, args=[left.pk]) for name in ("list", "list-report")),
        *(steps.url("browse", reconciliation, "left", state) for state in ("matched", "alone")),
        steps.url("compare-runs", reconciliation, one=1, other=2),
        steps.url("look-up", reconciliation, steps.case(reconciliation, "A0").subject_id, q="clinic"),
        *(steps.case(reconciliation, key).get_absolute_url() for key in ("A0", "A1", "A2", "A5", "B1")),
        reverse("entry-effect", args=[lexicon], query={"section": "area_words", "token": "Kano"}),
        reverse("lexicon-word", args=[lexicon], query={"word": "clinic"}),
    ]
    return reconciliation, (left, right), starts


def test_a_viewer_meets_no_restricted_value_on_any_page_or_in_any_export(admin, viewer, planted):
    reconciliation, lists, starts = planted
    before = {re.sub(r"\d+", "", address.partition("?")[0]) for address in leaks(walk(viewer, *starts))}
    assert {"/lists//", "/lists//report/", "/entities//", "/reconciliations//cases//"} <= before
    for record_list in lists:
        mark(admin, record_list, *SECRETS)

    pages = walk(viewer, *starts, each=2)
    assert leaks(pages) == {}
    assert {resolve(address.partition("?")[0]).url_name for address in pages} >= MUST_BE_WALKED
    for offer in offers(steps.current(reconciliation)):
        for format in set(offer.formats) - {"xlsx"}:
            page, file = steps.export(viewer, reconciliation, offer.kind, format, side=offer.side)
            assert page.context["export"].status == ("failed" if offer.kind == "points" else "done")
            assert leaks({offer.kind: file.decode()}) == {}
    steps.run_again(reconciliation)
    assert leaks(walk(viewer, *starts, each=0)) == {}


def test_no_search_or_filter_tells_whether_a_restricted_value_is_there(admin, viewer, planted):
    reconciliation, lists, _ = planted
    subject, lexicon = steps.case(reconciliation, "A0").subject_id, reconciliation.lexicon_id

    def hits():
        def context(address):
            viewer.get(address)
            steps.work()
            return viewer.get(address).context

        return [
            *(
                len(context(steps.url("look-up", reconciliation, subject, q=q))["rows"])
                for q in ("zq3", "zqalias", "zqn")
            ),
            len(context(reverse("entities", query={"q": "zq3"}))["lines"]),
            len(context(steps.url("browse", reconciliation, "left", "matched", area="Kano › Zqnorth"))["rows"]),
            sum(n for _, n in context(reverse("lexicon-word", args=[lexicon], query={"word": "zqstreet"}))["lists"]),
            bool(context(steps.url("dashboard", reconciliation))["unmatched"]),
        ]

    assert all(hits())
    for record_list in lists:
        mark(admin, record_list, *SECRETS)
    assert not any(hits())
    assert steps.states(reconciliation)
    bars = viewer.get(steps.url("dashboard", reconciliation)).context["bars"]
    assert [(bar.label, bar.records) for bar in bars] == [("All areas", 7), ("Kano", 7)]
    for record_list in lists:
        mark(admin, record_list)
    assert all(hits())


def test_analysts_still_see_the_values_and_the_weights_add_up_alike(admin, analyst, viewer, planted):
    reconciliation, lists, _ = planted
    mark(admin, lists[0], "code", "in charge")
    masked, whole, again = (
        sheet(steps.case(reconciliation, "A1"), None, Mask.of(client.user)) for client in (viewer, analyst, viewer)
    )
    assert "ZQ1A" in whole.candidates[0].reason
    assert "ZQ1A" not in str([each.candidates[0].explanation for each in (masked, again)])
    assert "ZQ1B" in str(masked.views)
    assert "ZQ1A" in analyst.get(steps.case(reconciliation, "A1").get_absolute_url()).text
    sums = [sum(factor.line.weight for factor in each.candidates[0].factors) for each in (masked, whole)]
    assert sums[0] == pytest.approx(sums[1])


def test_a_viewer_waits_until_the_worker_has_cleared_the_searches(admin, analyst, viewer, regional):
    listed = regional.left_source.current_list()
    admin.post(reverse("restrict-columns", args=[listed.pk]), {"marking": 1, "restricted": "district"})
    dashboard = steps.url("dashboard", regional, area="Kano")
    assert [client.get(dashboard).status_code for client in (viewer, analyst)] == [503, 200]
    steps.work()
    assert "Sumaila" not in viewer.get(dashboard).text


def test_a_column_that_is_restricted_during_a_run_is_left_out_of_its_cases(admin, regional, monkeypatch):
    def build_and_mark(round, attempt):
        build(round, attempt)
        restrict(regional.left_source, {"code": True}, {}, admin.user)
        make.call("restriction", Restriction.objects.get().pk)

    monkeypatch.setattr("review.cases.build", build_and_mark)
    steps.run_again(regional)
    assert "0071" not in steps.case(regional, "N1").words


def test_only_an_admin_gets_restricted_columns_in_an_export(admin, analyst, planted):
    reconciliation, lists, _ = planted
    steps.export(analyst, reconciliation, "unmatched", side="left")
    mark(admin, lists[0], "in charge")
    assert "in charge" not in steps.exported_rows(admin, reconciliation, "unmatched", side="left")[0]
    asked = {"kind": "unmatched", "format": "csv", "side": "left", "restricted": "on"}
    assert steps.exported_rows(admin, reconciliation, **asked)[0]["in charge"] == "Zqperson"
    assert analyst.post(steps.url("exports", reconciliation), asked).status_code == 403
    files = [f"{export.get_absolute_url()}file/" for export in Export.objects.order_by("pk")]
    assert [analyst.get(file).status_code for file in files] == [403, 200, 403]


@pytest.mark.parametrize(("header", "why"), [("id", "its id"), ("name", "its name")])
def test_the_id_and_the_label_cannot_be_restricted(admin, register, header, why):
    assert f"gives each record {why}" in mark(admin, register.current_list(), header, "beds").text
    assert Source.objects.get().restricted == []


def preview(admin, text, **form):
    file = SimpleUploadedFile("staff.csv", text.encode())
    return admin.post(reverse("upload"), {"file": file, "pack": "person", **form}, follow=True)


def ticked(page):
    return [header for header, is_marked in page.context["preview"].marks.items() if is_marked]


def test_personal_columns_are_ticked_and_the_marks_outlast_a_new_header(admin):
    page = preview(admin, "Name,NIN,Mobile,Town,Cadre\nAda Obi,11,0803,Jos,Nurse\nMusa Bello,27,0805,Kano,CHEW\n")
    assert ticked(page) == ["NIN", "Mobile"]
    admin.post(page.request["PATH_INFO"], {"confirm": "", "marking": 1, "restricted": ["NIN", "Town", "Cadre"]})
    steps.work()
    source = Source.objects.get()
    assert source.current_list().restricted_fields == ["city", "identity_number"]
    assert ticked(preview(admin, "Name,Mobile,City,CADRE\nAda Obi,0803,Jos,Nurse\n", source=source.pk)) == [
        "City",
        "CADRE",
    ]


def test_a_facility_s_phone_is_not_personal_but_its_officer_s_is(admin):
    page = preview(admin, "Name,Phone,In-charge phone\nTofawa Clinic,0803,0805\n", pack="place")
    assert ticked(page) == ["In-charge phone"]


def test_a_mark_reaches_an_earlier_list_that_had_another_header(admin):
    earlier = steps.store("Clinics", "name,tel\nTofawa Clinic,0803\n")
    mark(admin, steps.store("Clinics", "name,phone\nTofawa Clinic,0803\n"), "phone")
    earlier.source.refresh_from_db()
    assert earlier.restricted_columns == ["tel"]
