import json
from dataclasses import replace

import numpy as np
import polars as pl
import pytest

from matching.engine.explain import explain
from matching.engine.job import Settings, Verdicts
from matching.engine.learning.report import InUse, report
from matching.engine.learning.scorer import LEARNERS
from matching.engine.learning.training import train
from matching.engine.pipeline import Run, run
from matching.engine.taught import run_taught
from matching.matcher import InputError, Matcher
from packs.lexicon import Lexicon
from packs.pack import build_pack
from tests.matching.engine.learning.stock import MATCHER, SIMILARITIES, job_of, stock

LEFT, RIGHT, SAID = stock()
UNSEEN = stock(seed=1)


@pytest.fixture(scope="module", params=list(LEARNERS))
def fitted(request):
    return MATCHER.fit(LEFT, RIGHT, SAID[:200], kind=request.param)


def test_each_kind_learns_what_the_unlabelled_weights_miss(fitted):
    assert MATCHER.evaluate(*UNSEEN)["precision"] < 80
    found = fitted.evaluate(*UNSEEN)
    assert found["precision"] > 95
    assert found["recall"] > 95


def test_the_factors_add_up_and_the_telling_one_gets_the_credit(fitted):
    job = job_of(*UNSEEN[:2], matcher=fitted)
    result = run(job)
    namesake = result.pairs.filter(pl.col("left") == pl.col("right"), decision="no_match").row(0, named=True)
    records = (side.row(namesake["left"], named=True) for side in (job.left, job.right))
    lines = explain(job.pack, job.lexicon, result.context, *records, namesake["reason"], namesake["evidence"]).lines
    assert 1 / (1 + np.exp(-sum(line.weight for line in lines))) == pytest.approx(namesake["probability"], abs=1e-3)
    assert namesake["evidence"]["taught.strength"] < -1 < namesake["evidence"].get("taught.shelf", 0)
    assert "Verdicts taught -" in next(line.sentence for line in lines if line.factor == "strength")


def test_a_scorer_is_plain_json_that_gives_the_same_result_again(fitted):
    stored = replace(fitted, scorer=json.loads(json.dumps(fitted.scorer, sort_keys=True, allow_nan=False)))
    assert stored.predict(*UNSEEN[:2]).equals(fitted.predict(*UNSEEN[:2]))


def test_a_scorer_copes_with_a_field_that_is_gone(fitted):
    fewer = Matcher.from_similarities({key: SIMILARITIES[key] for key in ("name", "strength")})
    assert replace(fewer, scorer=fitted.scorer).evaluate(*UNSEEN)["precision"] > 95


def test_neither_row_order_nor_threads_change_the_scorer(monkeypatch):
    first = MATCHER.fit(LEFT, RIGHT, SAID[:150])
    monkeypatch.setenv("ARCHE_THREADS", "1")
    assert first.scorer
    assert MATCHER.fit(LEFT.reverse(), RIGHT.sample(fraction=1, shuffle=True, seed=1), SAID[:150].reverse()) == first


def test_a_handful_of_verdicts_changes_nothing():
    fitted = MATCHER.fit(LEFT, RIGHT, SAID[:10])
    assert (fitted.scorer, fitted.settings.match_at) == (None, Settings.match_at)
    assert "at least 20" in fitted.learned


def test_weights_that_are_right_already_are_kept():
    sound = Matcher.from_similarities(SIMILARITIES | {"strength": {"by": ["exact"], "values": 3, "against": 30}})
    assert sound.evaluate(LEFT, RIGHT, SAID)["precision"] == 100
    assert sound.fit(LEFT, RIGHT, SAID[:100]).scorer is None


def test_verdicts_that_list_only_matches_do_not_teach_that_everything_matches():
    left, right, said = stock(400)
    other = pl.when(said["verdict"] == "none").then("Other " + pl.col("name"))
    strangers = right.with_columns(name=other.otherwise("name"))
    before = MATCHER.evaluate(left, strangers, said)
    after = MATCHER.fit(left, strangers, said[:250].filter(verdict="same")).evaluate(left, strangers, said)
    assert after["precision"] >= before["precision"]


def test_bulk_verdicts_bind_but_do_not_teach():
    bulk = SAID[:200].with_columns(origin=pl.lit("bulk"))
    assert MATCHER.fit(LEFT, RIGHT, bulk).scorer is None
    refused = bulk.filter(verdict="none")["left_id"]
    assert not MATCHER.predict(LEFT, RIGHT, bulk)["left_id"].is_in(refused.implode()).any()


def test_true_pairs_alone_teach_when_they_are_complete():
    pairs = SAID.filter(verdict="same").drop("verdict")
    assert MATCHER.fit(LEFT, RIGHT, pairs, complete=True).evaluate(*UNSEEN)["precision"] == 100


def test_one_list_is_learned_too():
    def one_list(left, right, said):
        entity = [f"{n}" for n in range(left.height)] + [
            f"{n}{v}".removesuffix("same") for n, v in enumerate(said["verdict"])
        ]
        records = pl.concat([left, right])
        return records, None, records.select("id", entity=pl.Series(entity))

    said = SAID.with_columns(right_id=RIGHT["id"], verdict=pl.col("verdict").replace("none", "different"))
    fitted = MATCHER.fit(pl.concat([LEFT, RIGHT]), None, said)
    assert fitted.evaluate(*one_list(*UNSEEN))["precision"] == 100 > MATCHER.evaluate(*one_list(*UNSEEN))["precision"]


def test_no_verdicts_can_teach_a_scorer_to_outvote_a_hold():
    fields = {name: {"label": name, "kind": "text"} for name in SIMILARITIES}
    data = {"title": "Stock", "noun": "item", "label": "name", "fields": fields, "similarities": SIMILARITIES}
    held = Matcher(build_pack("stock", data | {"holds": [{"differs": "shelf.exact"}]}), Lexicon())
    fitted = held.fit(LEFT, RIGHT, SAID, kind="trees")
    found = fitted.predict(*UNSEEN[:2]).with_columns(shelf=pl.col("evidence").struct["shelf.exact"])
    assert found.filter(shelf=0)["decision"].unique().to_list() == ["review"]
    assert found.filter(shelf=1, decision="match").height > 50


def test_folds_are_stratified_and_keep_an_entity_whole():
    job = job_of(LEFT, RIGHT, SAID)
    lessons = train(Run(job).study(), job.verdicts, kinds=()).bench.lessons
    rows = pl.DataFrame({"entity": lessons.entity, "fold": lessons.folds[:, 0], "same": lessons.answer > 0})
    assert rows.group_by("entity").agg(pl.col("fold").n_unique())["fold"].max() == 1
    same = rows.group_by("fold").agg(pl.col("same").sum())["same"]
    assert (len(same), same.max() - same.min() <= 1) == (5, True)


def test_a_verdict_leaves_no_trace_in_the_evidence_of_its_own_pair():
    matcher = Matcher.from_similarities(SIMILARITIES | {"shelf": {"by": ["exact"], "habits": True}})
    without, given = (Run(job_of(LEFT, RIGHT, said, matcher)).study().pairs.evidence for said in (None, SAID))
    assert np.array_equal(np.isnan(without["shelf.habit"]), np.isnan(given["shelf.habit"]))


def test_a_scorer_from_other_lists_needs_a_validation():
    scorer = MATCHER.fit(LEFT, RIGHT, SAID).scorer
    assert "The given one" in run_taught(replace(job_of(LEFT, RIGHT), scorer=scorer), Verdicts()).words
    other = replace(job_of(*UNSEEN), scorer=scorer)
    with pytest.raises(InputError, match="learned on other lists"):
        run_taught(other, Verdicts())
    assert "validated on 300 answers" in run_taught(other, other.verdicts).words
    all_same = UNSEEN[2].with_columns(right_id=UNSEEN[1]["id"], verdict=pl.lit("same"))
    other = replace(job_of(*UNSEEN[:2], all_same), scorer=scorer)
    with pytest.raises(InputError, match="does worse"):
        run_taught(other, other.verdicts)


def test_the_report_sets_the_proposal_against_what_is_in_use():
    job = job_of(LEFT, RIGHT, SAID[:200])
    engine = Run(job)
    training = train(engine.study(), job.verdicts)
    found = json.loads(json.dumps(report(engine, training), allow_nan=False))
    proposed, in_use = ({row["match_at"]: row for row in found[key]["by_match_at"]} for key in ("proposed", "in_use"))
    assert found["is_better"]
    assert proposed[found["proposed"]["match_at"]]["precision"] >= 0.98 > in_use[0.85]["precision"]
    assert found["proposed"]["importance"]["strength"] > 2 * found["in_use"]["importance"]["strength"]
    assert not report(engine, training, InUse(training.scorer, job.verdicts))["is_worse"]
