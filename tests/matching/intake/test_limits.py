import pytest

from matching.intake import limits
from packs.errors import InputError

ROWS = [["id", "name", "type"], *([str(n), f"Post {n}", "Post"] for n in range(20))]


@pytest.mark.parametrize(
    ("limit", "value", "cause"),
    [
        ("MAX_BYTES", 100, "larger than the limit"),
        ("MAX_ROWS", 10, "limit of 10 rows"),
        ("MAX_COLUMNS", 2, "limit of 2 columns"),
        ("MAX_CELLS", 40, "limit of 40 (cells|values)"),
        ("MAX_CELL_LENGTH", 6, r"Row 1\d has a cell longer"),
    ],
)
def test_each_limit_holds_for_each_format(monkeypatch, table, xlsx, limit, value, cause):
    monkeypatch.setattr(limits, limit, value)
    lines = [",".join(row) for row in ROWS]
    objects = [dict(zip(ROWS[0], row, strict=True)) for row in ROWS[1:]]
    for content in ("\n".join(lines), "\r".join(lines), xlsx(A=ROWS), objects):
        with pytest.raises(InputError, match=cause):
            table(content)


def test_unpacked_size(monkeypatch, table, xlsx):
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 1000)
    with pytest.raises(InputError, match="unpacks to more than the limit"):
        table(xlsx(A=ROWS))


@pytest.mark.parametrize("depth", [limits.MAX_NESTING + 1, 100_000])
def test_nesting(table, depth):
    with pytest.raises(InputError, match="nested more deeply"):
        table('{"a":' * depth + "1" + "}" * depth)


@pytest.mark.parametrize("quote", ["", '"'])
def test_one_enormous_cell(table, quote):
    with pytest.raises(InputError, match="Row 2 has a cell longer"):
        table(f"id,name\n1,{quote}{'x' * 200_000}{quote}\n")


def test_one_enormous_row(table):
    with pytest.raises(InputError, match="columns"):
        table("id,name\n1,Tofa\n" + '"x",' * 100_000, separator=",")
