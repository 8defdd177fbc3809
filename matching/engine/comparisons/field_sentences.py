"""What is said about a field that is compared by similarities."""

import math
from collections.abc import Iterator

from matching.engine.comparisons.base import Factor, Shown, Spec, lacking
from matching.engine.similarities import SIMILARITIES, Similarity
from packs.compared import Compared

CLOSE, FAINT = 0.7, 0.15  # of a similarity's range above its floor
RARE = 8.0  # the log of the odds against an agreement by chance, above which no list is long enough to tell them


def _verdict(alike: float, kind: type[Similarity], rarity: float) -> str:
    agreement = (alike - kind.floor) / (1 - kind.floor)
    if agreement < FAINT:
        return "They differ"
    if alike < 1:
        return "They nearly agree" if agreement >= CLOSE else "They agree in part"
    if rarity >= RARE:
        return "They agree, which is rare by chance"
    odds = float(f"{max(math.exp(rarity), 2):.1g}")
    return f"They agree, as about 1 in {odds:,.0f} would by chance" if rarity > 0 else "They agree"


def _measured(measured: dict[str, float], rarity: float) -> str:
    kinds = {name: SIMILARITIES.get(name, Similarity) for name in measured}
    phrases = {name: phrase for name, value in measured.items() if (phrase := kinds[name].phrases.get(round(value, 3)))}
    told = {name: value for name, value in measured.items() if not kinds[name].says_little} or measured
    first = next(iter(told))
    sentence = _verdict(told[first], kinds[first], rarity)
    if "acronym" in phrases or phrases.keys() >= told.keys():
        return phrases.get("acronym") or ". ".join(phrases.values())
    if len(set(told.values())) > 1 or 0 < told[first] < 1:
        sentence += f": {_percentages(told)}"
    return ". ".join([sentence, *(phrase for name, phrase in phrases.items() if name not in told)])


def _percentages(measured: dict[str, float]) -> str:
    labels = {name: SIMILARITIES.get(name, Similarity).label or name.replace("_", " ") for name in measured}
    return ", ".join(f"{labels[name]} {value:.0%}" for name, value in measured.items())


def _remarks(key: str, alike: float, shown: Shown) -> Iterator[str]:
    """What the rest of the lists says about this pair's values."""
    usual = shown.evidence.get(f"{key}.habit") or 0
    if usual > 0.5 and alike < 1:
        yield "Other pairs show that these two go together"
    elif usual < -1:
        yield "Other pairs seldom have these two"
    if (lower := shown.evidence.get(f"{key}.lower_rank")) is not None and lower < 1:
        both = (shown.evidence.get(f"{key}.higher_rank") or 0) < 1
        yield f"{'Each' if both else 'One'} of the two is more like another record"
    if (shown.evidence.get(f"{key}.lift") or 0) > 1:
        yield "Few other records come so close in these lists"
    if (ratio := shown.context.get("usual_ratios", {}).get(key, 1)) > 1:
        yield f"This allows for one list's amounts usually being {ratio:,g} times the other's"


def field_factor(spec: Spec, shown: Shown) -> Iterator[Factor]:
    compared = Compared.parse(spec["field"])
    key, label = compared.key, compared.label(shown.pack, spec)
    if f"{key}.rarity" not in shown.evidence:
        return

    def found(pattern: str) -> dict[str, float]:
        values = {name: shown.evidence.get(f"{key}.{pattern.format(name)}") for name in (*spec["by"], "encoder")}
        return {name: value for name, value in values.items() if value is not None}

    if measured := found("{}"):
        sentences = [_measured(measured, shown.evidence[f"{key}.rarity"] or 0)]
        if worse := {name: value for name, value in found("{}_worse").items() if value < measured[name]}:
            sentences.append(f"Seen from the other record: {_percentages(worse)}")
        sentences += _remarks(key, next(iter(measured.values())), shown)
        yield Factor(key, label, f"{'. '.join(sentences)}.")
    elif imputed := found("imputed_{}"):
        sentence = f"Imputed, where a record has none, from the nearest records of its name: {_percentages(imputed)}."
        yield Factor(key, f"{label} (imputed)", sentence)
    elif shown.evidence.get(f"{key}.both") == 0:
        yield Factor(key, label, "Only one record has one.", missing=True)
    else:
        given = [
            any(record.get(name) is not None for name in compared.fields) or None for record in shown.records.values()
        ]
        if not all(given) and len(compared.sides) == 1 and not compared.part:
            yield Factor(key, label, lacking("one", *given), missing=True)
