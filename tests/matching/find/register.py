"""A made-up register, and finders over it."""

from functools import cache

import polars as pl

from matching.find.finder import Finder
from matching.find.index import Index, build
from matching.receipts.records import Secrecy
from packs.lexicon import shipped_lexicon
from packs.pack import load_pack

PLACE = load_pack("place")
REGISTER = pl.read_csv(
    b"""id,name,admin1,admin2,admin3,latitude,longitude,phone,code,address
F1,Gyaranya Health Post,Kano,Gwale,Dorayi,11.9805,8.4903,08031234567,KN-40117,
F2,General Hospital,Kano,Gwale,Gwale,11.9901,8.5102,,KN-40118,
F3,General Hospital,Kano,Sumaila,Gala,11.5301,8.9601,,KN-40119,
F4,General Hospital,Katsina,Daura,Mazoji,13.0301,8.3201,,KT-40120,
F5,Tofawa Clinic,Kano,Sumaila,Gala,11.5401,8.9701,08095550123,KN-40121,
F6,Tofawa Clinic,Katsina,Daura,Mazoji,13.0401,8.3301,,KT-40122,
F7,Kwandarawa Dispensary,Kano,Gaya,Wudilawa,11.8601,9.0101,,48213,7 Zaria Road
F8,Centre for Zangomari Women,Kano,Gaya,Wudilawa,11.8701,9.0001,,KN-40124,
F9,Gaya Cottage Hospital,Kano,Gaya,Gaya,11.8651,9.0051,,KN-40125,
F10,Wudilawa Dispensary,Kano,Gaya,Wudilawa,11.8501,9.0201,,KN-40126,
F11,Rimaye Maternity,Katsina,Daura,Sabon Gari,13.0501,8.3401,,KT-40127,
F12,Yakasai Health Post,Kaduna,Sabon Gari,Hanwa,11.1201,7.7201,,KD-40128,
""",
    schema_overrides={"phone": pl.String},
)


def finder(records=REGISTER, pack=PLACE, restricted=(), hides=False, encoder=None):
    """Its index has been stored and loaded, as a real one has."""
    lexicon, secrecy, hidden = shipped_lexicon(pack), Secrecy(restricted, b"key"), restricted if hides else ()
    index = build(pack, lexicon, records.drop(hidden), secrecy=secrecy, encoder=encoder)
    return Finder(Index.loads(index.dumps()), pack, lexicon, secrecy, hidden, encoder)


usual = cache(finder)


def ask(question):
    return usual().ask(question)


def offered(answer):
    return answer.decision, sorted(each.id for each in answer.candidates if each.decision != "no_match")
