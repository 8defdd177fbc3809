import polars as pl
import pytest

from matching.synthetic import generate
from packs.errors import InputError


@pytest.fixture(scope="module")
def lists():
    return generate(1500)


@pytest.fixture(scope="module")
def twins(lists):
    left = lists.truth.join(lists.left, left_on="left_id", right_on="id")
    return left.join(lists.right, left_on="right_id", right_on="id")


def share(table, condition):
    return table.select(condition.fill_null(False).mean()).item()


def test_the_seed_decides_everything(lists):
    assert all(a.equals(b) for a, b in zip(lists, generate(1500), strict=True))
    assert not lists.left.equals(generate(1500, seed=1).left)


@pytest.mark.parametrize(("size", "overlap", "pairs"), [(1, 1, 1), (2, 0, 0), (200, 0.05, 10), (200, 0.7, 140)])
def test_sizes_and_one_counterpart_at_most(size, overlap, pairs):
    left, right, truth = generate(size, overlap=overlap)
    assert left["id"].n_unique() == right["id"].n_unique() == left["name"].count() == right["name"].count() == size
    assert truth.height == truth["left_id"].n_unique() == truth["right_id"].n_unique() == pairs


def test_twins_are_mostly_near_and_often_written_differently(twins):
    apart = (pl.col("latitude") - pl.col("latitude_right")).abs()
    assert twins["admin1"].equals(twins["admin1_right"])
    assert 0.6 < share(twins, apart < 0.01) < 0.9
    assert 0.005 < share(twins, apart > 0.1) < 0.1
    assert 0.4 < share(twins, pl.col("name") != pl.col("name_right")) < 0.9
    assert 0 < share(twins, ~pl.col("admin2_right").str.starts_with(pl.col("admin2"))) < 0.4


def test_ids_give_nothing_away(twins):
    assert abs(twins.select(pl.corr(*(pl.col(c).str.slice(1).cast(int) for c in ("left_id", "right_id")))).item()) < 0.2


def test_most_names_are_unique_and_some_are_hard(lists):
    names = lists.left["name"]
    assert names.n_unique() > 0.8 * len(names)
    assert (names == "General Hospital").sum() > 5
    assert names.str.ends_with(" II").any()


def test_districts_are_compact_and_multiply_with_size(lists):
    larger = generate(15_000).left
    assert larger["admin2"].n_unique() > 5 * lists.left["admin2"].n_unique()
    assert larger.select((pl.col("latitude").max() - pl.col("latitude").min()).over("admin2").max()).item() < 0.5


@pytest.mark.parametrize("wrong", [{"size": 0}, {"overlap": 1.5}, {"seed": -1}])
def test_impossible_requests_are_refused(wrong):
    with pytest.raises(InputError, match=f"The {next(iter(wrong))} is"):
        generate(**{"size": 10} | wrong)
