"""The engine's figures on cases with known answers, as Markdown tables.

    uv run python -m tests.benchmarks.accuracy CASES_FOLDER [shipped] [left-out] [variations] [unrelated]

`left-out` fits the weights again for each case without it. The variations are scored with those weights too,
if they were fitted.
"""

import sys
from itertools import permutations

import polars as pl

from matching.engine.evaluation import calibration, calibration_error, figures, outcomes
from matching.engine.pipeline import Run
from tests.benchmarks import variations
from tests.benchmarks.cases import AREAS, POINT, load_cases
from tests.benchmarks.fit_weights import fit_model, lessons_from


def judge(case, weights=None):
    run = Run(case.job(weights=weights))
    pairs = run.result().pairs
    judged = outcomes(pairs, run.lists.as_given(run.candidates.a, run.candidates.b), case.truth)
    return judged.with_columns(case=pl.lit(case.name), variation=pl.lit(case.variation)), pairs


def show(title, table):
    rows = [table.columns, ["---"] * table.width, *table.with_columns(pl.selectors.float().round(1)).rows()]
    print(f"\n{title}\n", *(f"| {' | '.join(map(str, row))} |" for row in rows), sep="\n", flush=True)


def by_case(cases, weights):
    rows = []
    for case in cases:
        judged, pairs = judge(case, weights.get(case.name))
        error = calibration_error(calibration(pairs, case.truth))
        rows.append(judged.select(pl.col("case").first(), *figures(), calibration_error=error))
    return pl.concat(rows)


def by_variation(cases, weights):
    """Means over the cases to which a variation applies, beside the F1 of the same cases unchanged."""
    judged = pl.concat(judge(v, weights.get(c.name))[0] for c in cases for v in [c, *variations.all_of(c)])
    each = judged.group_by("variation", "case", maintain_order=True).agg(figures())
    unchanged = each.filter(variation="as it is").select("case", f1_unchanged="f1")
    each = each.join(unchanged, on="case", maintain_order="left").filter(pl.col("variation") != "as it is")
    if "each" in sys.argv:
        show("Each variation", each)
    means = pl.col("precision", "f1", "f1_unchanged", "reach", "queue").mean()
    return each.group_by("variation", maintain_order=True).agg(pl.len().alias("cases"), means)


def by_unrelated(cases):
    def apart(one, other):
        nigerian = ("kano", "lagos", "nigeria")
        return not (one.name.startswith(nigerian) and other.name.startswith(nigerian))

    rows = []
    for one, other in permutations([case for case in cases if case.right is not None], 2):
        for dropped in ((), (*POINT, *AREAS)) if apart(one, other) else ():
            case = variations.unrelated(one, other, *dropped)
            judged = judge(case)[0]
            shorter = min(case.left.height, case.right.height)
            rows.append((case.variation, shorter, judged["match"].sum(), judged["review"].sum()))
    table = pl.DataFrame(rows, ["lists", "records", "matches", "reviews"], orient="row")
    worst = (1000 * pl.col("matches") / pl.col("records")).max().alias("most_matches_per_1000")
    return table.group_by("lists", maintain_order=True).agg(pl.len().alias("pairs_of_lists"), pl.all().sum(), worst)


def main(folder, *wanted):
    cases, weights = load_cases(folder), {}
    wanted = wanted or ("shipped", "left-out", "variations", "unrelated")
    if "shipped" in wanted:
        show("With the shipped weights", by_case(cases, {}))
    if "left-out" in wanted:
        lessons = lessons_from(cases)
        weights = {c.name: fit_model([x for x in lessons if x.case.name != c.name]).as_data() for c in cases}
        show("Each case left out of the fitting", by_case(cases, weights))
    if "variations" in wanted:
        show("Variations", by_variation(cases, weights))
    if "unrelated" in wanted:
        show("Lists of different countries", by_unrelated(cases))


if __name__ == "__main__":
    main(*sys.argv[1:])
