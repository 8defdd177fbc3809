"""What the schemas of all endpoints are made of."""

from datetime import datetime
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, Strict

from matching import models
from review.api.errors import STATUSES

LARGEST_ID = 2**53 - 1  # that every reader of JSON holds exactly

Id = Annotated[int, Strict(), Field(ge=0, le=LARGEST_ID)]
Values = dict[str, str | float | None]
Decision = Literal["match", "review", "no_match"]
Side = Literal["left", "right"]


def about(description: str, default: Any = ..., **limits: Any) -> Any:
    return Field(default, description=description, **limits)


class Given(BaseModel):
    """A misspelt name is refused, where ignoring it would do something else than was meant."""

    model_config = ConfigDict(extra="forbid", strict=True)


class Error(BaseModel):
    error: str = about(
        "What a program can go by. After `not_ready`, ask again.", json_schema_extra={"enum": [*STATUSES]}
    )
    message: str = about("The cause, for a person.")
    fields: dict[str, str] = about("The cause for each parameter that is at fault.")


class Work(BaseModel):
    id: int
    status: Literal["queued", "running", "done", "failed", "cancelled", "withdrawn"] = about(
        "While it is `queued` or `running`, ask again."
    )
    stage: str = about("What the worker is doing, or did last.")
    progress: float = about("The share of that stage that is done, from 0 to 1.")
    failure: str = about("Why it failed. Empty otherwise.")
    created_at: datetime
    finished_at: datetime | None


def work_of(work: models.Work) -> dict[str, Any]:
    return {name: getattr(work, name) for name in Work.model_fields}


class Record(BaseModel):
    subject: int = about("Names this record in the API, and stays with it in later uploads of its source.")
    id: str = about("The file's own id, which may repeat.")
    label: str
    values: Values = about("By the pack's fields, as they are compared.")
    hidden: list[str] = about("The restricted fields that are left out for this token.")


def record_of(record: models.Record) -> dict[str, Any]:
    """It has been through a mask."""
    shown = {"id": record.key, "label": record.label, "values": record.values, "hidden": sorted(record.hidden)}
    return {"subject": record.subject_id, **shown}


class Factor(BaseModel):
    factor: str
    label: str
    sentence: str
    weight: float = about("In log-odds: above 0 it speaks for the pair. All add up to the pair's log-odds.")
    missing: bool = about("One of the records says nothing on this.")
    holds: bool = about("This factor is why the pair was held for review.")
