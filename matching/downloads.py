"""Sending a file that is stored with gzip, without holding it whole once it is unpacked."""

import gzip
from collections.abc import Iterator
from functools import partial
from io import BytesIO

BLOCK = 1 << 18


def unpacked(data: bytes | memoryview) -> Iterator[bytes]:
    return iter(partial(gzip.GzipFile(fileobj=BytesIO(data)).read, BLOCK), b"")
