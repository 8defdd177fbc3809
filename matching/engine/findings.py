"""What a run learned about its lists, in words."""

from collections.abc import Iterator

from matching.engine.comparisons.base import quoted
from matching.engine.comparisons.point import spoken_distance
from matching.engine.job import Context
from matching.engine.points import FAULTS, Fault
from packs.compared import Compared
from packs.pack import Pack

EXAMPLES = 4
ENOUGH_TWINS = 10
CHANNELS = {
    "name": "the same name",
    "word": "a rare word",
    "spelling": "a near spelling",
    "area": "a near spelling in the area",
    "square": "a near spelling nearby",
    "point": "a near point",
    "verdict": "a verdict",
}


def findings(pack: Pack, context: Context) -> list[tuple[str, str]]:
    """Headings and sentences."""
    channels = [f"{count:,} by {CHANNELS.get(name, f'the {name}')}" for name, count in context["channels"].items()]
    candidates = f"{context['candidates']:,} pairs were compared, some found in several ways: {', '.join(channels)}."
    found = [("Overlap", _overlap(context)), *_points(context), *_areas(pack, context), *_names(context)]
    found += _fields(pack, context)
    if share := context.get("unreliable", {}).get("name.no_other_name"):
        replaced = f"Names are often replaced in these lists ({share:.0%} of the likely pairs)"
        found.append(("Replaced names", f"{replaced}, so a pair is not held for one name that differs."))
    for fields in context.get("codes", {}).values():
        columns = " and ".join(f"the {side} list's {field}" for side, field in fields.items())
        found.append(("Codes", f"One code system runs through {columns}, so codes count as evidence."))
    return [*found, ("Candidates", candidates)]


def _overlap(context: Context) -> str:
    twins, records = context["twins"], context["records"]
    if len(records) == 1:
        return f"About {twins:,.0f} records seem to have a duplicate."
    left, right = (min(twins / max(records[side], 1), 1) for side in ("left", "right"))
    return f"About {twins:,.0f} records seem to be in both lists: {left:.0%} of the left and {right:.0%} of the right."


def _fields(pack: Pack, context: Context) -> Iterator[tuple[str, str]]:
    for spec in (spec for spec in pack.comparisons if spec["kind"] == "field"):
        compared = Compared.parse(spec["field"])
        agree, both = context.get("agreement", {}).get(compared.key, (0, 0))
        if both >= ENOUGH_TWINS and len(compared.sides) == 1:
            yield (
                compared.label(pack, spec),
                f"Agrees fully in {agree / both:.0%} of the {both:,} likely pairs that have it.",
            )


def _points(context: Context) -> Iterator[tuple[str, str]]:
    points = context.get("points", {})
    if "median_km" in points:
        half, most = spoken_distance(points["median_km"]), spoken_distance(points["most_km"])
        near = f"lie within {half} of each other" if points["median_km"] else "have the same point"
        sentence = f"Half of the clear matches {near}, and nine in ten lie within {most}."
        yield "Distance", sentence if points["most_km"] else "At least nine clear matches in ten have the same point."
    if points.get("copied"):
        share = f"{points['same_spot']:.0%} of the clear matches have the very same point"
        yield (
            "Copied points",
            f"{share}, so one list probably copied the other. A shared point is not independent proof.",
        )
    for side, faults in sorted(points.get("faults", {}).items()):
        if faults:
            counts = "; ".join(f"{count:,} because the point {FAULTS[Fault[name]]}" for name, count in faults.items())
            yield f"Unusable points, {side}", f"Set aside: {counts}."


def _areas(pack: Pack, context: Context) -> Iterator[tuple[str, str]]:
    for term, level in context.get("areas", {}).items():
        if level["agree"] is None:
            continue
        effect = "holds a pair for review" if level["reliable"] else "only counts against a pair"
        sentence = f"{level['agree']:.0%} of the clear matches agree, so a difference {effect}."
        if len(set(level["fields"].values())) > 1:
            left, right = (pack.field(level["fields"][side]).label.lower() for side in ("left", "right"))
            sentence = f"The left list's {left} is the right list's {right}. {sentence}"
        if aliases := sorted(level["aliases"], key=lambda alias: -alias["pairs"]):
            examples = ", ".join(f"“{alias['left']}” is “{alias['right']}”" for alias in aliases[:EXAMPLES])
            more = f", and {len(aliases) - EXAMPLES:,} more" if len(aliases) > EXAMPLES else ""
            sentence += f" Aliases: {examples}{more}."
        yield pack.field(term).label, sentence


def _names(context: Context) -> Iterator[tuple[str, str]]:
    habits = context.get("habits")
    if not habits:
        return
    for side, prefixes in sorted(habits["prefixes"].items()):
        if prefixes:
            yield (
                "Prefixes",
                f"The {side} list starts its names with codes such as {quoted(prefixes[:2])}, which were set aside.",
            )
    if habits["type_words"]:
        yield "Type words", f"Too frequent here to identify anything: {quoted(habits['type_words'][: 2 * EXAMPLES])}."
    if habits["graded"]:
        yield (
            "Grades",
            "A numeral after a type, as in “Health Centre III”, is a grade in these lists and part of the type.",
        )
    if not habits["covered"]:
        yield "Language", "The word counts do not cover this language, and the lists are too short to give their own."
