"""Sources, their lists and records, and the engine's runs."""

from matching.models.lists import IDS_PER_LIST, IN_BULK, ListReport, Record, RecordList, Subject
from matching.models.runs import Decision, Pair, Run, Scorer
from matching.models.sources import WITHDRAWN, Erasure, Reading, Restriction, Source, Upload, UploadPart
from matching.models.work import UNFINISHED, Status, Work

__all__ = [
    "IDS_PER_LIST",
    "IN_BULK",
    "UNFINISHED",
    "WITHDRAWN",
    "Decision",
    "Erasure",
    "ListReport",
    "Pair",
    "Reading",
    "Record",
    "RecordList",
    "Restriction",
    "Run",
    "Scorer",
    "Source",
    "Status",
    "Subject",
    "Upload",
    "UploadPart",
    "Work",
]
