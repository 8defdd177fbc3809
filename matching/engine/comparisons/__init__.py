"""The kinds of comparison that a pack can declare."""

from matching.engine.comparisons.address import AddressComparison
from matching.engine.comparisons.area import AreaComparison
from matching.engine.comparisons.base import Comparison
from matching.engine.comparisons.exact import CodeComparison, ExactComparison, PhoneComparison
from matching.engine.comparisons.field import FieldComparison
from matching.engine.comparisons.kind import KindComparison
from matching.engine.comparisons.name import NameComparison
from matching.engine.comparisons.nearest import NearestComparison
from matching.engine.comparisons.point import PointComparison
from matching.engine.comparisons.qualifier import QualifierComparison

KINDS: dict[str, type[Comparison]] = {
    "name": NameComparison,
    "qualifiers": QualifierComparison,
    "type": KindComparison,
    "areas": AreaComparison,
    "point": PointComparison,
    "address": AddressComparison,
    "exact": ExactComparison,
    "phone": PhoneComparison,
    "code": CodeComparison,
    "field": FieldComparison,
    "nearest": NearestComparison,
}
