"""Every decision follows from its receipt alone, and its id rests on content alone."""

import json
from dataclasses import replace

import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from matching.engine.job import Settings, Verdicts
from matching.engine.reasons import CIRCUMSTANCES
from matching.receipts import rule
from matching.receipts.canonical import true_id
from matching.receipts.replays import moved
from packs.counts import FILE, read_counts
from packs.lexicon import Entry, Lexicon, parse_lexicon
from packs.pack import pack_names
from tests.matching.engine.lists import LEXICON, PACK, place, village
from tests.matching.receipts.making import crowded, garbled, job_of, receipts, written


def sound(job):
    found = receipts(job)
    assert found
    assert [fault for receipt in found for fault in rule.faults(receipt)] == []
    assert all(true_id(receipt) == receipt["decision_id"] for receipt in found[:40])
    return found


def with_verdicts(job):
    """On some of the pairs that the run keeps, no two of which share a record."""
    taken, chosen = set(), []
    for pair in written(job)[2].select("left", "right").rows()[::7]:
        if taken.isdisjoint(pair):
            taken.update(pair)
            chosen.append(pair)
    alone = tuple(left for left, _ in chosen[3::4])
    return replace(job, verdicts=Verdicts(tuple(chosen[::4]), tuple(chosen[1::4] + chosen[2::4]), alone))


def test_every_circumstance_follows():
    jobs = [
        job_of(crowded(1), crowded(2)),
        job_of(crowded(3, 300)),
        job_of(crowded(4), crowded(5), settings=Settings(0.4)),
    ]
    found = [receipt for job in jobs for each in (job, with_verdicts(job)) for receipt in sound(each)]
    assert set(CIRCUMSTANCES) == rule.KNOWN
    assert {name for receipt in found for name in receipt["circumstances"]} == rule.KNOWN - {"too_little_asked"}
    assert len({receipt["reason"] for receipt in found}) >= 16


@settings(derandomize=True, database=None, deadline=None, max_examples=6)
@given(
    st.integers(0, 10**6), st.booleans(), st.booleans(), st.sampled_from([0.3, 0.5, 0.85, 0.999, 1]), st.floats(0.01, 1)
)
def test_any_lists_and_settings_follow(seed, one_list, one_to_one, match_at, share):
    chosen = Settings(match_at, match_at * share, veto_km=5, one_to_one=one_to_one)
    sound(with_verdicts(job_of(crowded(seed, 90), None if one_list else crowded(seed + 1, 60), settings=chosen)))


@pytest.mark.parametrize("pack", pack_names())
def test_every_pack_follows(pack):
    sound(job_of(garbled(pack, 1), garbled(pack, 2), pack))
    sound(job_of(garbled(pack, 3), None, pack))


def test_one_receipt_is_the_same_as_among_many():
    writer, lists, pairs = written(job_of(crowded(1, 60), crowded(2, 60)))
    for pair, (name, _) in zip(pairs.to_dicts(), writer.write_all(pairs, lists), strict=True):
        left, right = (side.row(pair[at], named=True) for side, at in zip(lists, ("left", "right"), strict=True))
        assert writer.receipt(json.loads(json.dumps(pair)), left, right)["decision_id"] == name


def test_the_order_in_which_a_database_keeps_json_changes_no_id():
    left = [place(f"{village(n)} Clinic", admin1=village(n % 3), admin2=village(n % 6 + 9)) for n in range(60)]
    writer, lists, pairs = written(job_of(left, [left[1] | {"name": left[0]["name"]}, *left[1:]]))
    context = json.loads(json.dumps(writer.context), object_pairs_hook=lambda members: dict(reversed(members)))
    expected = list(writer.write_all(pairs, lists))
    assert any(body.count('"reason":"area"}') > 1 for _, body in expected)
    assert list(replace(writer, context=context).write_all(pairs, lists)) == expected


@pytest.mark.parametrize("one_list", [False, True])
def test_row_order_changes_no_id(one_list):
    job = with_verdicts(job_of(crowded(1), None if one_list else crowded(2)))

    def back(positions):
        return tuple(149 - at for at in positions)

    said = job.verdicts
    turned = Verdicts(*(tuple(map(back, pairs[::-1])) for pairs in (said.same, said.different)), back(said.left_alone))
    other = replace(job, left=job.left.reverse(), right=None if one_list else job.right.reverse(), verdicts=turned)
    assert receipts(other) == receipts(job)


LISTS = crowded(1, 30), crowded(2, 30)
COUNTS = read_counts(PACK.folder / FILE)


@pytest.mark.parametrize(
    ("change", "labels"),
    [
        ({"pack": replace(PACK, name="copy", title="Another title")}, []),
        ({"lexicon": parse_lexicon(f"# A comment\n{LEXICON.to_yaml()}")}, []),
        ({"counts": COUNTS}, []),
        ({"settings": Settings(0.85, PACK.review_at, 10, True)}, []),
        ({"left": LISTS[0].with_columns(address=None, beds=4)}, []),
        ({"pack": replace(PACK, holds=PACK.holds[1:])}, ["Pack"]),
        ({"lexicon": Lexicon.of([*LEXICON.entries, Entry("abbreviations", "zz", ("clinic",))])}, ["Lexicon"]),
        ({"counts": COUNTS.head(5000)}, ["Word counts"]),
        ({"settings": Settings(veto_km=9)}, ["Settings"]),
        ({"left": LISTS[0].head(29)}, ["Left list"]),
        ({"right": LISTS[1].with_columns(pl.col("phone") + "1")}, ["Right list"]),
        ({"verdicts": Verdicts(different=((0, 0),))}, ["Verdicts"]),
    ],
)
def test_a_pin_moves_with_its_content_alone(change, labels):
    before, after = (receipts(job)[0] for job in (job_of(*LISTS), replace(job_of(*LISTS), **change)))
    assert list(moved(before["pins"], after["pins"])) == labels
    assert (before["decision_id"] == after["decision_id"]) == (not labels)
