"""Which of a pack's fields come from columns that are restricted."""

import re
from collections.abc import Collection, Iterable

from anyascii import anyascii

from matching.intake.targets import ID, PATH, POINT, REVERSED_POINT, Mapping
from packs.pack import Pack

POINT_KINDS = ("latitude", "longitude", "dropped_point")
PERSONAL_FIELDS = ("identity_number", "phone", "email", "birth_date")
PERSONAL = (
    r"\b(nin|bvn|ssn|nhif|nhis|cni|dob|passport|passeport|salary|iban|bank account|ghana card|social security"
    r"|national (id|identity|identification)|identity (number|no|card)|date of birth|birth ?date|date de naissance)\b"
)
CONTACT = r"\b((tele)?phone|tel|mobile|cell|whatsapp|e ?mail|courriel)\b"
OF_A_PERSON = r"\b(personal|private|home|person|in ?charge|manager|officer|owner|director|staff|responsable|kin)\b"


def restricted_columns(marked: Collection[str], headers: Iterable[str]) -> list[str]:
    """The headers that are marked, in whatever case the next export writes them."""
    folded = {header.casefold() for header in marked}
    return [header for header in headers if header.casefold() in folded]


def restricted_fields(marked: Collection[str], mapping: Mapping, pack: Pack) -> list[str]:
    """Those that are read, split or made from a marked column, in the pack's order. A point counts as a whole."""
    columns = restricted_columns(marked, mapping.values())
    found = {target for target, header in mapping.items() if header in columns}
    point = {field.name for field in pack.fields if field.kind in POINT_KINDS}
    if found & {POINT, REVERSED_POINT, *point}:
        found |= point
    if PATH in found:
        found |= {name for name in (pack.label, *pack.fields_of("area")) if name not in mapping}
    while made := {field.name for field in pack.fields if found.intersection(field.made_from)} - found:
        found |= made
    return [field.name for field in pack.fields if field.name in found]


def refusal(marked: Collection[str], mapping: Mapping, pack: Pack) -> str:
    """Why these columns cannot be restricted. Empty if they can."""
    for header in restricted_columns(marked, mapping.values()):
        if header == mapping.get(ID):
            return (
                f"“{header}” cannot be restricted: it gives each record its id, which every page and export shows. "
                "Read the file with another column as the id, or with none."
            )
        if pack.label in restricted_fields([header], mapping, pack):
            label = pack.field(pack.label).label.lower()
            return f"“{header}” cannot be restricted: it gives each record its {label}, by which every page calls it."
    return ""


def personal_columns(headers: Iterable[str], mapping: Mapping, pack: Pack) -> list[str]:
    """Those that plainly hold personal data. A facility's or a firm's phone number is public."""
    of_people = pack.based_on == "person"
    mapped = [mapping.get(name) for name in PERSONAL_FIELDS if of_people]

    def is_personal(header: str) -> bool:
        words = " ".join(re.findall("[a-z]+", anyascii(re.sub("([a-z])([A-Z])", r"\1 \2", header)).lower()))
        is_contact = re.search(CONTACT, words) and (of_people or re.search(OF_A_PERSON, words))
        return bool(header in mapped or is_contact or re.search(PERSONAL, words))

    return list(filter(is_personal, headers))
