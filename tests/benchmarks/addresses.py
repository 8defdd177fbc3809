"""The address pack on the addresses of cases whose answers are about sites.

    uv run python -m tests.benchmarks.addresses CASES_FOLDER

No case says which addresses are one, so two figures stand in. Of a site's two records, how many addresses are matched
or offered? That is a floor, since a site may be listed at two addresses. And of the matched addresses that have
points, how many lie within 250 m of each other? The pack is given no points.
"""

import sys

import numpy as np
import polars as pl

from matching.engine.job import Settings
from matching.matcher import Matcher
from packs.pack import load_pack
from tests.benchmarks.accuracy import show
from tests.benchmarks.cases import load_cases

CASES = {"pittsburgh-venues": "place", "chicago-sites": "organisation"}
NEAR_KM, KM_PER_DEGREE = 0.25, 111.195


def addresses(records):
    """Each distinct address once, under the position of its first record, and by record that position."""
    rows = records.with_row_index("at").with_columns(id=pl.col("at").min().over("address", "postcode"))
    distinct = rows.filter(pl.col("at") == pl.col("id"), pl.col("address").is_not_null())
    return distinct.select("id", "address", "postcode"), rows["id"].to_numpy()


def measure(case):
    """Every pair of a site's differently written addresses with its decision, and every match."""
    left, right = case.left, case.left if case.right is None else case.right
    (one, of_left), (other, of_right) = addresses(left), addresses(right)
    matcher = Matcher.from_pack("address", settings=Settings(one_to_one=False))
    found = matcher.predict(one, None if case.right is None else other)
    if case.right is None:
        found = pl.concat([found, found.with_columns(left_id="right_id", right_id="left_id")])
    x, y = case.truth.pairs
    twins = pl.DataFrame({"left_id": of_left[x], "right_id": of_right[y], "one": left["address"][x]})
    twins = twins.with_columns(other=right["address"][y]).filter(pl.col("one") != pl.col("other")).unique()
    return twins.join(found, ["left_id", "right_id"], "left"), found.filter(decision="match")


def apart(case, matches):
    points = [side.select("latitude", "longitude").to_numpy() for side in (case.left, case.right)]
    one, other = points[0][matches["left_id"]], points[1][matches["right_id"]]
    return np.hypot(*((one - other) * [1, np.cos(np.radians(np.nanmean(one[:, 0])))]).T) * KM_PER_DEGREE


def cases(folder):
    return [case for name, pack in CASES.items() for case in load_cases(folder, load_pack(pack)) if case.name == name]


def main(folder):
    rows = []
    for case in cases(folder):
        twins, matches = measure(case)
        shares = {name: 100 * (twins["decision"] == name).sum() / twins.height for name in ("match", "review")}
        near = 100 * float((apart(case, matches) <= NEAR_KM).mean()) if case.both_have("latitude") else None
        rows.append({"case": case.name, "pairs_written_differently": twins.height, **shares, "matches_near": near})
    show("Addresses", pl.DataFrame(rows))


if __name__ == "__main__":
    main(*sys.argv[1:])
