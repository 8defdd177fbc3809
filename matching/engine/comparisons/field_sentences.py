"""What is said about a field that is compared by similarities."""

import math
from collections.abc import Iterator

from matching.engine.comparisons.base import Factor, Shown, Spec, lacking
from matching.engine.similarities import SIMILARITIES, Similarity
from packs.compared import Compared

CLOSE, FAINT = 0.7, 0.15  # of a similarity's range above its floor
RARE, COMMON = 6.0, 3.0  # logs of the odds against an agreement by chance


def _verdict(alike: float, kind: type[Similarity], rarity: float) -> str:
    agreement = (alike - kind.floor) / (1 - kind.floor)
    if agreement < FAINT:
        return "They differ"
    if alike < 1:
        return "They nearly agree" if agreement >= CLOSE else "They agree in part"
    if rarity >= RARE:
        return "They agree, which is rare by chance"
    return (
        f"They agree, as about 1 in {max(math.exp(rarity), 2):.0f} would by chance"
        if 0 < rarity < COMMON
        else "They agree"
    )


def field_factor(spec: Spec, shown: Shown) -> Iterator[Factor]:
    compared = Compared.parse(spec["field"])
    key, label = compared.key, compared.label(shown.pack, spec)
    if f"{key}.rarity" not in shown.evidence:
        return
    names = (*spec["by"], "encoder")
    measured = {name: value for name in names if (value := shown.evidence.get(f"{key}.{name}")) is not None}
    if not measured:
        given = [
            any(record.get(name) is not None for name in compared.fields) or None for record in shown.records.values()
        ]
        if not all(given) and len(compared.sides) == 1 and not compared.part:
            yield Factor(key, label, lacking("one", *given), missing=True)
        return

    kinds = {name: SIMILARITIES.get(name, Similarity) for name in measured}
    first = next(iter(measured))
    sentence = _verdict(measured[first], kinds[first], shown.evidence[f"{key}.rarity"] or 0)
    phrases = {name: phrase for name, value in measured.items() if (phrase := kinds[name].phrases.get(round(value, 3)))}
    if len(phrases) == len(measured) or "acronym" in phrases:
        sentence = phrases.get("acronym") or ". ".join(phrases.values())
    elif len(set(measured.values())) > 1 or 0 < measured[first] < 1:
        details = (f"{kinds[name].label or name.replace('_', ' ')} {value:.0%}" for name, value in measured.items())
        sentence += f": {', '.join(details)}"
    usual = shown.evidence.get(f"{key}.habit") or 0
    if usual > 0.5 and measured[first] < 1:
        sentence += ". Other pairs show that these two go together"
    elif usual < -1:
        sentence += ". Other pairs seldom have these two"
    yield Factor(key, label, f"{sentence}.")
