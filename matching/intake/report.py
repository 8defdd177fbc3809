"""A list's report: each problem of each row, by kind."""

from dataclasses import dataclass
from enum import StrEnum

import polars as pl

from packs.pack import Pack


class Kind(StrEnum):
    """No value may be part of another, as stored records are searched for them."""

    MISSING_VALUE = "missing-value"
    MISSING_ID = "missing-id"
    REPEATED_ID = "repeated-id"
    UNUSABLE_POINT = "unusable-point"
    STRAY_POINT = "stray-point"
    DUPLICATE = "duplicate"
    SHORT_PATH = "short-path"
    EXTRA_CELLS = "extra-cells"


Check = tuple[Kind, pl.Series]
"""A sentence for each row that fails, and null for the others."""


def wording(pack: Pack) -> dict[Kind, tuple[str, str]]:
    """Each kind's title, and what becomes of a row that has it."""
    required = " or ".join(field.label.lower() for field in pack.fields if field.required)
    return {
        Kind.MISSING_VALUE: (f"Missing {required}", "Kept without it."),
        Kind.MISSING_ID: ("Missing id", "Kept, with the row number as its id."),
        Kind.REPEATED_ID: ("Repeated id", "Each row is kept as a record of its own."),
        Kind.UNUSABLE_POINT: ("Unusable point", "Kept without the point."),
        Kind.STRAY_POINT: (
            "Point far from its area",
            "Kept with the point, as the area may be what is wrong. Matching sets the point aside.",
        ),
        Kind.DUPLICATE: ("Likely duplicate", "Each row is kept as a record of its own."),
        Kind.SHORT_PATH: ("Path ends at an area", "Kept, under the area's name."),
        Kind.EXTRA_CELLS: ("More cells than the header", "Kept, with the extra cells in unnamed columns."),
    }


@dataclass(frozen=True)
class Report:
    found: pl.DataFrame  # a problem a row: the record's `position`, the `kind` and the `sentence`
    records: pl.DataFrame
    pack: Pack

    @classmethod
    def of(cls, checks: list[Check], records: pl.DataFrame, pack: Pack) -> Report:
        none = pl.DataFrame(schema={"position": pl.UInt32, "sentence": pl.String, "kind": pl.String})
        failed = (
            check.to_frame("sentence").with_row_index("position").drop_nulls().with_columns(kind=pl.lit(kind.value))
            for kind, check in checks
            if check.count()
        )
        return cls(pl.concat([none, *failed]), records, pack)

    def by_record(self, column: str) -> pl.Series:
        """For each record, a list of its problems' kinds or sentences."""
        if self.found.is_empty():
            return pl.Series([[]], dtype=pl.List(pl.String)).new_from_index(0, self.records.height)
        rows = pl.DataFrame(height=self.records.height).with_row_index("position")
        grouped = self.found.group_by("position").agg(column)
        return rows.join(grouped, on="position", how="left", maintain_order="left")[column].fill_null([])

    def counts(self) -> dict[str, int]:
        """The number of rows with each kind of problem that occurs."""
        counted = dict(self.found.group_by("kind").agg(pl.col("position").n_unique()).rows())
        return {kind.value: counted[kind] for kind in Kind if kind in counted}

    def table(self) -> pl.DataFrame:
        """For a spreadsheet, in the order of the file."""
        found = self.found.sort("position", maintain_order=True)
        titles, outcomes = ({kind.value: words[part] for kind, words in wording(self.pack).items()} for part in (0, 1))
        return self.records.select("row", "id", self.pack.label)[found["position"]].with_columns(
            problem=found["kind"].replace(titles), detail=found["sentence"], outcome=found["kind"].replace(outcomes)
        )
