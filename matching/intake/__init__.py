"""Files to records. No Django.

`read_table` reads a file's cells, `guess_mapping` says which column holds what, and `to_records` reads the values.
"""

from matching.intake.files import read_table
from matching.intake.mapping import guess_mapping
from matching.intake.records import to_records, with_report
from matching.intake.swaps import swap_points, swapped_against, swapped_in_file
from matching.intake.table import ReadOptions, Table
from matching.intake.targets import Mapping, mapping_targets

__all__ = [
    "Mapping",
    "ReadOptions",
    "Table",
    "guess_mapping",
    "mapping_targets",
    "read_table",
    "swap_points",
    "swapped_against",
    "swapped_in_file",
    "to_records",
    "with_report",
]
