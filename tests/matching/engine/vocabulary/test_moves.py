from dataclasses import replace

import polars as pl
import pytest

from matching.engine.job import Job, Verdicts
from matching.engine.vocabulary.moves import contradictions, moves_between, outcome_of
from packs.lexicon import Entry, Lexicon, shipped_lexicon
from packs.pack import load_pack

PLACE = load_pack("place")
SHIPPED = shipped_lexicon(PLACE)
ANNEX = Entry("abbreviations", "anx", ("annex",))
LEFT = ["Kwandarawa Clinic Annex", "Gyaranya Health Post", "Zangomari Hospital"]
RIGHT = ["Kwandarawa Clinic Anx", "Gyaranya Health Post", "Zangomari Hospital"]


def job_of(*lists, **options):
    frames = [pl.DataFrame({"id": names, "name": names}).with_columns(admin2=pl.lit("Gaya")) for names in lists]
    return Job(PLACE, SHIPPED, *frames, **options)


def adding(*entries):
    return Lexicon.of([*SHIPPED.entries, *entries])


def test_a_pair_that_no_changed_entry_shapes_was_moved_by_refitting():
    job = job_of(LEFT, RIGHT)
    after = outcome_of(replace(job, lexicon=adding(ANNEX)))
    slipped = pl.when(left=1, right=1).then(pl.lit("review")).otherwise("decision")
    after = replace(after, result=replace(after.result, pairs=after.result.pairs.with_columns(decision=slipped)))
    moves = moves_between(outcome_of(job), after)
    assert [(move.left, move.after.decision, move.keys) for move in moves] == [
        (0, "match", [ANNEX.key]),
        (1, "review", []),
    ]


@pytest.mark.parametrize(
    ("job", "entry", "verdict"),
    [
        (job_of(LEFT, RIGHT, verdicts=Verdicts(different=((0, 0), (1, 1)))), ANNEX, "different"),
        (job_of(LEFT, RIGHT, verdicts=Verdicts(right_alone=(0,))), ANNEX, "none"),
        (job_of([LEFT[0], *RIGHT], verdicts=Verdicts(different=((1, 0),))), ANNEX, "different"),
        (
            job_of(["Gyaranya Clinic", LEFT[2]], ["Gyaranya Hospital", LEFT[2]], verdicts=Verdicts(same=((0, 0),))),
            Entry("filler_tokens", "gyaranya"),
            "same",
        ),
    ],
)
def test_only_verdicts_that_the_change_turns_the_engine_against_are_reported(job, entry, verdict):
    assert [(move.verdict, move.keys) for move in contradictions(job, adding(entry))] == [(verdict, [entry.key])]
