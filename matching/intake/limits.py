"""How much the reader takes. Each limit is checked before the memory that it guards is spent."""

from packs.errors import InputError

MAX_BYTES = 500_000_000
MAX_UNPACKED_BYTES = 2_000_000_000
MAX_ROWS = 5_000_000
MAX_COLUMNS = 5_000
MAX_CELLS = 60_000_000
MAX_CELL_LENGTH = 100_000
MAX_NESTING = 50

# Opening a workbook may take this much memory, and so much more for each byte that it unpacks to.
WORKBOOK_MEMORY = 1_000_000_000
WORKBOOK_MEMORY_PER_BYTE = 8


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise too_large()


def check_shape(rows: int, columns: int) -> None:
    if rows > MAX_ROWS:
        raise InputError(f"The file has more than the limit of {MAX_ROWS:,} rows. Split it into several lists.")
    if columns > MAX_COLUMNS:
        raise InputError(f"The file has more than the limit of {MAX_COLUMNS:,} columns. Delete those not needed.")
    if rows * columns > MAX_CELLS:
        raise InputError(
            f"The file spans {rows:,} rows of {columns:,} columns, more than the limit of {MAX_CELLS:,} cells. "
            "Delete the rows and columns that are not needed."
        )


def too_large() -> InputError:
    return InputError(f"The file is larger than the limit of {MAX_BYTES / 1e6:,g} MB. Split it into several lists.")


def too_long(row: int) -> InputError:
    return InputError(f"Row {row} has a cell longer than the limit of {MAX_CELL_LENGTH:,} characters.")


def too_deep() -> InputError:
    return InputError(f"The file is nested more deeply than the limit of {MAX_NESTING} levels.")
