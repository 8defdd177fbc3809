from django.http import Http404
from pydantic import BaseModel

from arche_site.accounts.access import Request
from matching.models import Source
from packs.models import StoredPack
from packs.pack import pack_names
from review.api.errors import Refusal
from review.api.operations import Operations
from review.api.paging import USUAL, Cursor, Limit, Page, sliced
from review.api.schemas import about
from review.lookup import number

operation = Operations("Packs")


class PackField(BaseModel):
    name: str = about("As `values`, mappings and questions have it.")
    label: str
    kind: str
    required: bool


class Pack(BaseModel):
    id: str = about("The name of a shipped pack, or the number of one's own.")
    title: str
    kind: str = about("The shipped pack that it is, or is based on. Only sources of one kind can be linked.")
    version: int
    label: str = about("The field that names a record.")
    one_to_one: bool = about("Whether a record usually has one counterpart at most.")
    fields: list[PackField]


class PackWithText(Pack):
    text: str = about("The whole pack, as YAML.")


def id_of(stored: StoredPack) -> str:
    return stored.kind if stored.is_shipped else str(stored.pk)


def _stored(pack_id: str) -> StoredPack | None:
    if pack_id in pack_names():
        return StoredPack.shipped(pack_id)
    return StoredPack.objects.filter(pk=number(pack_id) or 0, is_shipped=False).first()


def pack_given(pack_id: str, source: Source | None = None) -> StoredPack:
    if (stored := _stored(pack_id)) is None:
        raise Refusal.of_fields({"pack": f"There is no such pack. The shipped ones are {', '.join(pack_names())}."})
    if source and source.pack_name != stored.kind:
        raise Refusal.of_fields({"pack": f"{stored} is for another kind of list than {source}."})
    return stored


def _pack_of(stored: StoredPack) -> Pack:
    pack = stored.content
    return Pack(
        id=id_of(stored),
        title=pack.title,
        kind=stored.kind,
        version=stored.newest().number,
        label=pack.label,
        one_to_one=pack.one_to_one,
        fields=[PackField(**vars(field)) for field in pack.fields],
    )


@operation("GET /packs")
def list_packs(request: Request, cursor: Cursor = None, limit: Limit = USUAL) -> Page[Pack]:
    """The kinds of thing that can be matched, with their fields. The shipped ones come first."""
    packs = [*map(StoredPack.shipped, pack_names()), *StoredPack.objects.filter(is_shipped=False).order_by("pk")]
    found, following = sliced(packs, cursor, limit)
    return Page[Pack](items=list(map(_pack_of, found)), next_cursor=following)


@operation("GET /packs/{pack_id}")
def get_pack(request: Request, pack_id: str) -> PackWithText:
    """A pack in its newest version."""
    if (stored := _stored(pack_id)) is None:
        raise Http404("No pack has this id.")
    return PackWithText(**dict(_pack_of(stored)), text=stored.newest().text)
