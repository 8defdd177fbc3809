"""The one way in: tell a file's format from its content, and hand it to that format's reader."""

import re
from dataclasses import replace

import charset_normalizer

from matching.intake import limits
from matching.intake.delimited import read_delimited
from matching.intake.json_files import read_json
from matching.intake.table import Progress, ReadOptions, Table
from matching.intake.workbook import is_workbook, read_workbook
from packs.errors import InputError
from packs.pack import Pack

FORMATS = "Save the list as CSV, XLSX, XLS, ODS, JSON or GeoJSON."
OTHER_FORMATS = {
    b"%PDF-": "a PDF",
    b"\x1f\x8b": "compressed with gzip",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"SQLite format 3": "a database or GeoPackage",
    b"\x00\x00\x27\x0a": "a shapefile",
    b"PAR1\x15": "a Parquet file",
}
JSON_START = re.compile(r'\s*(\{\s*["}]|\[\s*[\[{\]])')
MARKUP_START = re.compile(r"\s*<(\?xml|!doctype|html|table|kml)", re.IGNORECASE)
DETECT_ALL = ReadOptions()
DECODED = 0.3  # about the share of a CSV file's time that decoding takes


def read_table(
    data: bytes, filename: str, pack: Pack, options: ReadOptions = DETECT_ALL, progress: Progress = lambda share: None
) -> Table:
    """Raises InputError, with the cause in words, for a file that cannot be read."""
    limits.check_size(len(data))
    if is_workbook(data):
        return read_workbook(data, pack, options, progress)
    for start, kind in OTHER_FORMATS.items():
        if data.startswith(start):
            raise InputError(f"The file is {kind}. {FORMATS}")
    text, encoding = _decode(data, options.encoding)
    if not text or text.isspace():
        raise InputError("The file is empty.")
    if text.count("\0", 0, 1000) > min(len(text), 1000) / 10:
        raise InputError(f"The file is not text, or it is UTF-16 that needs the encoding utf-16-le named. {FORMATS}")
    if MARKUP_START.match(text):
        raise InputError(f"The file is a web page or XML. {FORMATS}")
    try:
        if JSON_START.match(text) or filename.lower().endswith((".json", ".geojson", ".jsonl", ".ndjson")):
            return replace(read_json(text, progress), options=ReadOptions(encoding=encoding))
        progress(DECODED)
        return read_delimited(text, pack, replace(options, encoding=encoding))
    except UnicodeEncodeError:
        raise InputError("The file holds half of a Unicode character, which is not text. Export it again.") from None


def _decode(data: bytes, encoding: str | None) -> tuple[str, str]:
    if encoding:
        try:
            return data.decode(encoding).removeprefix("\ufeff"), encoding
        except UnicodeError as error:
            raise InputError(f"The file is not in the encoding {encoding}: {error}.") from None
        except LookupError, ValueError:
            raise InputError(f"There is no encoding named {encoding!r}. Try utf-8, utf-16 or cp1252.") from None
    # Only when ASCII is among the choices does the library let sound UTF-8 win over Windows-1252.
    found = charset_normalizer.from_bytes(data, cp_isolation=["ascii", "utf_8", "utf_16", "cp1252"]).best()
    if found is None:
        raise InputError(f"The file is not text in UTF-8, UTF-16 or Windows-1252; name its encoding. {FORMATS}")
    return str(found), found.encoding.replace("ascii", "utf_8").replace("_", "-")
