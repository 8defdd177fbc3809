"""What an answer says beside the engine's evidence: what is missing, and what would settle a review."""

import polars as pl

from matching.engine.arrays import Ints
from matching.find.retrieval import Retriever, Values, identifier_fields
from matching.find.understanding import Understood

AREAS_NAMED = 5


def _listed(parts: list[str], joint: str) -> str:
    return f" {joint} ".join([", ".join(parts[:-1]), parts[-1]] if len(parts) > 1 else parts)


def missing_fields(retriever: Retriever, question: Values, rows: Ints) -> list[str]:
    """Those that the question lacks, and by which one of these records could be told or confirmed."""
    pack, records = retriever.pack, retriever.index.records[rows]
    telling = [*pack.fields_of("area"), *retriever.point, *identifier_fields(pack)]
    telling += [] if pack.is_of_places else [field.name for field in pack.fields if field.identifying]
    lacking = [name for name in dict.fromkeys([pack.label, *telling]) if name not in question]
    lacking = [name for name in lacking if records[name].null_count() < len(rows)]
    # Among several records a field helps only if it differs. The widest areas confirm not even a single one.
    must_differ = lacking if len(rows) > 1 else pack.fields_of("area")[:-2]
    return [name for name in lacking if name not in must_differ or records[name].n_unique() > 1]


def _where(retriever: Retriever, missing: list[str], rows: Ints) -> str:
    """On the widest level on which the records differ."""
    for field in (field for field in retriever.gazetteer.fields if field in missing):
        areas = retriever.index.records[field][rows].drop_nulls().alias("area").value_counts()
        if areas.height > 1:
            most = areas.sort(-pl.col("count").cast(pl.Int64), "area").head(AREAS_NAMED).rows()
            named = [area if count == 1 else f"{area} ({count:,})" for area, count in most]
            more = areas.height - len(named)
            return f" They lie in {_listed(named + [f'{more:,} more'] * bool(more), 'and')}."
    return ""


def what_would_settle(retriever: Retriever, missing: list[str], rows: Ints) -> str:
    pack = retriever.pack
    labels = ["point" if name in retriever.point else pack.field(name).label.lower() for name in missing]
    fit = f"{len(rows):,} records fit.{_where(retriever, missing, rows)} " if len(rows) > 1 else ""
    return f"{fit}Add the {_listed(list(dict.fromkeys(labels)), 'or')} to settle it." if labels else fit.strip()


def notes_on(retriever: Retriever, understood: Understood, is_match: bool) -> list[str]:
    pack, gazetteer, values = retriever.pack, retriever.gazetteer, understood.values

    def labels(names: list[str]) -> str:
        found = ["point" if name in retriever.point else pack.field(name).label.lower() for name in names]
        return _listed(list(dict.fromkeys(found)), "or")

    notes = []
    if is_match and pack.is_of_places and [name for name in values if retriever.has_any(name)] == [pack.label]:
        notes.append("Only the name was compared. A place that the list lacks may have the same one.")
    if understood.withheld:
        notes.append(f"The {labels(understood.withheld)} is restricted, so it was neither searched nor compared.")
    if lacking := [name for name in values if not retriever.has_any(name) and name not in pack.fields_of("names")]:
        notes.append(f"The list gives no {labels(lacking)}, so that was not compared.")
    fields = [field for field in gazetteer.fields if field in values]
    for field, name in zip(fields, gazetteer.names_of([values[field] for field in fields]), strict=True):
        if field not in (levels := gazetteer.levels(gazetteer.nearest(name))):
            other = (
                f"it is the name of a {labels(levels)}" if levels else "correct it, or leave it out if it is no area"
            )
            notes.append(f"The list has no {labels([field])} called “{values[field]}”: {other}.")
    return notes
