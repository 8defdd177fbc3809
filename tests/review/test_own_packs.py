import re
from html.parser import HTMLParser

import pytest
from django.core.cache import cache
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from matching.models import RecordList, Run, Source
from packs.models import PackVersion, StoredPack
from packs.pack import load_pack, pack_named, pack_names, shipped_text, starting_weights
from packs.pack_text import data_of, text_of
from tests import steps
from tests.review.walking import walk

LEDGER = """id,name,town,phone,Bank
L1,Zorba Pharma Ltd,Jos,+234 803 555 0101,Unity 4471
L2,Atlas Logistics,Kano,,Zenith 9902
"""
TENDERS = """id,name,town,phone,Bank
T1,Zorba Pharma,Jos,+234 803 555 0101,Unity 4471
T2,Atlas Freight Solutions,Kano,,Zenith 9902
"""


class Sent(HTMLParser):
    """What a browser would send of a page's last form."""

    def __init__(self, page):
        super().__init__()
        self.data, self.open = {}, None
        self.feed(page.text[page.text.rindex("<form") :])

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag in ("select", "textarea"):
            self.open = tag, given["name"]
        elif tag == "option" and ("selected" in given or self.open[1] not in self.data):
            self.data[self.open[1]] = [given["value"]]
        elif tag == "input" and (given.get("type") != "checkbox" or "checked" in given):
            self.data.setdefault(given["name"], []).append(given.get("value", "on" if "checked" in given else ""))

    def handle_data(self, text):
        if self.open and self.open[0] == "textarea":
            self.data[self.open[1]], self.open = [text.removeprefix("\n").replace("\n", "\r\n")], None


def send(admin, page, step="save", **changes):
    data = Sent(page).data | {name.replace("_", "-"): value for name, value in changes.items()}
    address = re.search(r'action="(/packs/\d+/edit/)"', page.text)[1]
    return admin.post(address, data | {"step": step, "note": changes.get("note", "A change")}, follow=True)


def copied(admin, kind="organisation", title="Suppliers"):
    origin = StoredPack.shipped(kind)
    admin.post(reverse("copy-pack", args=[origin.pk, origin.newest().number]), {"title": title})
    return StoredPack.objects.get(title=title)


def editor(admin, pack, query=""):
    return admin.get(reverse("edit-pack", args=[pack.pk]) + query)


def row_of(pack, section, key):
    return list(data_of(pack.newest().text)[section]).index(key)


def save_yaml(admin, pack, old, new):
    return send(admin, editor(admin, pack, "?yaml"), text=pack.newest().text.replace(old, new))


def labels(client, reconciliation, key):
    sheet = client.get(steps.case(reconciliation, key).get_absolute_url()).context["sheet"]
    return [factor.line.label for factor in sheet.candidates[0].factors]


@pytest.fixture
def suppliers(db):
    return steps.reconcile(*(steps.store(*each, "organisation").source for each in (("L", LEDGER), ("T", TENDERS))))


@pytest.fixture
def moved(admin, suppliers):
    pack = copied(admin)
    admin.post(reverse("move-to-pack", args=[pack.pk]), {"source": [source.pk for source in suppliers.sources]})
    suppliers.refresh_from_db()
    return pack


@pytest.mark.parametrize("kind", pack_names())
def test_a_copy_is_its_original_and_the_untouched_form_changes_nothing(admin, kind):
    pack = copied(admin, kind, "Ours")
    assert vars(pack.content) == vars(load_pack(kind)) | {"title": "Ours"}
    assert starting_weights(pack.content) == starting_weights(load_pack(kind))
    assert "Nothing differs from version 1" in send(admin, editor(admin, pack)).text
    assert admin.get(pack.get_absolute_url()).status_code == 200


def test_the_form_adds_a_field_a_similarity_and_a_hold(admin):
    pack = copied(admin)
    page = send(admin, editor(admin, pack), "check", new_field_label="Bank account", new_field_kind="code")
    page = send(admin, page, "check", new_compared_field="bank_account", new_compared_first="slips")
    page = send(
        admin, page, "check", new_compared_field="website", new_compared_other="name", new_compared_first="partial"
    )
    assert pack.versions.count() == 1
    page = send(admin, page, new_hold_term="bank_account.slips", new_hold_value="0.9", about_counterparts="many")
    assert "Saved as version 2" in page.text
    data = data_of(pack.newest().text)
    assert data["fields"]["bank_account"] == {"label": "Bank account", "kind": "code"}
    assert (data["similarities"]["bank_account"], data["similarities"]["website~name"]) == (
        {"by": ["slips"]},
        {"by": ["partial"]},
    )
    assert (data["holds"][-1], data["one_to_one"]) == ({"differs": "bank_account.slips", "below": 0.9}, False)


def test_a_removed_field_goes_from_all_that_named_it(admin):
    pack = copied(admin)
    gone = {f"field_{row_of(pack, 'fields', name)}_remove": "on" for name in ("address", "registration")}
    send(admin, editor(admin, pack), **gone)
    data = data_of(pack.newest().text)
    assert not re.search("premises|registration|address", str([data["holds"], data["similarities"], [*data["search"]]]))
    assert "name+city" in data["search"]


def test_a_weight_that_is_set_takes_the_place_of_the_fitted_one(admin):
    pack = copied(admin)
    send(admin, editor(admin, pack), **{f"compared_{row_of(pack, 'similarities', 'phone')}_worth": "2"})
    fitted, own = (starting_weights(each)["curves"] for each in (load_pack("organisation"), pack.newest().content))
    assert fitted.keys() - own.keys() == {"phone.rarity"}


def test_a_fault_is_told_with_its_line_and_the_text_is_kept(admin):
    pack = copied(admin)
    line = pack.newest().text[: pack.newest().text.index("[phone]")].count("\n") + 1
    page = save_yaml(admin, pack, "[phone]", "[fone]")
    assert page.context["errors"] == [
        f"Line {line}. In similarities, 'phone': there is no similarity 'fone'. Did you mean 'phone'?"
    ]
    assert "[fone]" in page.context["text"]
    assert "no YAML aliases, tags" in save_yaml(admin, pack, "noun: ", "noun: !!python/name:os.getcwd ").text
    assert "is there twice" in save_yaml(admin, pack, "noun: ", "label: name\nnoun: ").text
    assert "must stay based_on" in send(admin, editor(admin, pack, "?yaml"), text=shipped_text("person")).text
    assert "Another pack has this title" in save_yaml(admin, pack, "Suppliers", "places").text
    assert pack.versions.count() == 1


def test_two_admins_at_once_lose_nothing(admin):
    pack = copied(admin)
    first, second, third = (editor(admin, pack) for _ in range(3))
    send(admin, first, new_field_label="Bank", about_noun="supplier")
    assert "keeps what others saved" in send(admin, second, new_field_label="Licence").text
    clash = send(admin, third, new_field_label="Owner", about_noun="vendor")
    assert "you both changed noun" in clash.text
    assert pack.newest().number == 3
    send(admin, clash)
    content = pack.newest().content
    assert ([field.name for field in content.fields[-3:]], content.noun) == (["bank", "licence", "owner"], "vendor")


def test_history_only_grows(admin):
    pack = copied(admin)
    save_yaml(admin, pack, "noun: organisation", "noun: supplier")
    assert "<ins>+noun: supplier" in admin.get(reverse("pack-diff", args=[pack.pk], query={"old": 1, "new": 2})).text
    revert = reverse("revert-pack", args=[pack.pk, 1])
    assert "version 2 meanwhile" in admin.post(revert, {"seen": 1}, follow=True).text
    admin.post(revert, {"seen": 2})
    assert [version.content.noun for version in pack.versions.order_by("number")] == [
        "organisation",
        "supplier",
        "organisation",
    ]
    with pytest.raises(TypeError):
        PackVersion.objects.update(text="")


def test_a_download_serves_the_command_line_and_imports_again(admin, tmp_path):
    pack = copied(admin)
    text = admin.get(reverse("download-pack", args=[pack.pk, 1])).text
    (tmp_path / "ours.yaml").write_text(text.replace("\n", "\r\n"), "utf-16")
    assert pack_named(str(tmp_path / "ours.yaml")) == pack.content
    file = SimpleUploadedFile("ours.yaml", (tmp_path / "ours.yaml").read_bytes())
    admin.post(reverse("import-pack"), {"file": file, "title": "Vendors"})
    assert StoredPack.objects.get(title="Vendors").content.comparisons == pack.content.comparisons
    file = SimpleUploadedFile("list.csv", LEDGER.encode())
    assert (
        "pack" in admin.post(reverse("upload"), {"file": file, "pack": tmp_path / "ours.yaml"}).context["form"].errors
    )


def test_stored_lists_run_with_a_copy_and_a_run_keeps_its_version(admin, suppliers, moved):
    assert "Run again to use" in admin.get(suppliers.get_absolute_url()).text
    steps.say(admin, suppliers, "L2", "same", "T2")
    steps.run_again(suppliers)
    send(admin, editor(admin, moved), **{f"field_{row_of(moved, 'fields', 'phone')}_remove": "on"})
    assert "Phone" in labels(admin, suppliers, "L1")
    assert dict(admin.get(suppliers.get_absolute_url()).context["pins"])["Pack"] == "Suppliers, version 1"
    steps.run_again(suppliers)
    assert "Phone" not in labels(admin, suppliers, "L1")
    assert ("L2", "T2") in steps.links(admin, suppliers)
    assert walk(admin)


def test_a_new_field_is_filled_by_reading_the_file_again(admin, suppliers, moved):
    page = send(admin, editor(admin, moved), "check", new_field_label="Bank")
    send(admin, page, new_compared_field="bank")
    steps.run_again(suppliers)
    assert "Bank" not in labels(admin, suppliers, "L1")
    for source in suppliers.sources:
        assert "has gained: Bank" in admin.get(source.current_list().get_absolute_url()).text
        admin.post(admin.post(reverse("read-again", args=[source.current_list().pk])).url, {"confirm": ""})
        steps.work()
        assert source.current_list().carried_over == 2
    steps.run_again(suppliers)
    assert "Bank" in labels(admin, suppliers, "L1")
    assert steps.exported_rows(admin, suppliers, "master")[0]["bank"] == "Unity 4471"


def test_a_version_that_stored_lists_could_not_run_with_is_refused(admin, suppliers, moved):
    assert "are named by the field" in send(admin, editor(admin, moved), about_label="city").text
    other = copied(admin, title="By town")
    send(admin, editor(admin, other), about_label="city")
    page = admin.post(reverse("move-to-pack", args=[other.pk]), {"reconciliation": suppliers.pk}, follow=True)
    assert "Nothing was moved" in page.text
    assert (
        "cannot run on these lists"
        in admin.post(steps.url("run-again", suppliers), {"pack": other.pk}, follow=True).text
    )
    assert Run.objects.count() == 1


def test_one_reconciliation_can_take_a_pack_and_an_upload_can_choose_one(admin, suppliers):
    pack = copied(admin)
    admin.post(steps.url("run-again", suppliers), {"pack": pack.pk})
    assert Run.objects.latest("pk").pack_version == pack.newest()
    assert not Source.objects.exclude(own_pack=None)
    file = SimpleUploadedFile("more.csv", LEDGER.encode())
    admin.post(admin.post(reverse("upload"), {"file": file, "pack": pack.pk}).url, {"confirm": ""})
    assert RecordList.objects.latest("pk").source.pack.title == "Suppliers"


def test_a_release_that_changes_a_shipped_pack_leaves_old_runs_readable(admin, suppliers, monkeypatch):
    before, data = labels(admin, suppliers, "L1"), data_of(shipped_text("organisation"))
    data["similarities"]["phone"]["by"].append("exact")
    monkeypatch.setattr("packs.models.shipped_text", lambda name: text_of(data))
    newest = StoredPack.shipped("organisation").newest()
    for module in ("sources", "lists", "runs"):
        monkeypatch.setattr(f"matching.models.{module}.load_pack", lambda name: newest.content)
    assert (newest.number, steps.current(suppliers).run.pack_version.number) == (2, 1)
    for pinned in (steps.current(suppliers).run.pack_version, None):  # None: from before packs were pinned
        Run.objects.update(pack_version=pinned)
        cache.clear()
        assert labels(admin, suppliers, "L1") == before


def test_a_field_may_be_called_what_the_site_calls_its_own_columns(admin):
    pack = copied(admin)
    send(admin, send(admin, editor(admin, pack), "check", new_field_label="Subject"), new_field_kind="point")
    file = SimpleUploadedFile(
        "list.csv", b"Name,Subject,Latitude,Longitude\nZorba,Drugs,9.1,7.2\nAtlas,Freight,9.3,7.4\n"
    )
    admin.post(admin.post(reverse("upload"), {"file": file, "pack": pack.pk}).url, {"confirm": ""})
    steps.work()
    source = Source.objects.get()
    row = steps.exported_rows(admin, steps.reconcile(source, source), "master")[0]
    assert (row["subject_2"], row["latitude"]) == ("Drugs", "9.1")


def test_a_similarity_beside_a_built_in_one_is_counted_once(admin):
    pack = copied(admin, "place", "Clinics")
    assert "would count twice" in send(admin, editor(admin, pack), new_compared_field="phone").text
    send(admin, editor(admin, pack), new_compared_field="name", new_compared_first="levenshtein")
    sources = [steps.store(name, text).source for name, text in (("L", LEDGER), ("T", TENDERS))]
    admin.post(reverse("move-to-pack", args=[pack.pk]), {"source": sources[0].pk})
    reconciliation = steps.reconcile(*Source.objects.all())
    candidate = admin.get(steps.case(reconciliation, "L1").get_absolute_url()).context["sheet"].candidates[0]
    lines = [factor.line for factor in candidate.factors]
    assert len({line.factor for line in lines}) == len(lines)
    assert [line.label for line in lines].count("Name") == 1
