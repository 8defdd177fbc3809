"""Find: how quickly it answers on 100,000 records, what it retrieves, and how often it is right.

    uv run python -m tests.benchmarks.find speed CORPUS_FOLDER [--records 100000] [--questions 300]
    uv run python -m tests.benchmarks.find accuracy CASES_FOLDER [--questions 500] [--pack place]

`speed` stores real names in a throwaway database, and times whole answers with their evidence and receipts.
`accuracy` asks a case's left records one at a time against its right list, as fields, as free text and by name alone.
"""

import argparse
import os
import tempfile
import time
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np
import polars as pl

from matching.find.finder import Finder
from matching.find.index import build
from packs.lexicon import shipped_lexicon
from packs.pack import load_pack
from tests.benchmarks.cases import load_cases, read_list

STORED = ("nigeria-survey", "nigeria-dhis2", "nigeria-schools")
ASKED = "nigeria-public"
NOTES = ["Deliver 20 boxes ORS to {}", "{}", "Please send 4 cartons of ACT to {}", "Consignee: {}"]
FORMS = ("fields", "free text", "name alone")
AREAS_SHOWN, LEAST_IN_AREA = 3, 10


def as_fields(record, pack):
    named = (field.name for field in pack.fields if field.kind != "dropped_point")
    return {name: record[name] for name in named if record.get(name) is not None}


def as_text(record, pack, number):
    """As a delivery note has it: the name, the address, the areas from the narrowest, and a rough point."""
    fields = as_fields(record, pack)
    if not pack.is_of_places:
        made_from = {name for field in pack.fields for name in field.made_from}
        return ", ".join(text for name, text in fields.items() if name not in made_from and name != "description")
    parts = [fields.get(name) for name in (pack.label, "address", *reversed(pack.fields_of("area")))]
    parts += [f"tel {fields['phone']}" if "phone" in fields else None]
    parts += [f"{fields['latitude']:.4f}, {fields['longitude']:.4f}" if "latitude" in fields else None]
    return NOTES[number % len(NOTES)].format(", ".join(filter(None, parts)))


def share(part, whole):
    return f"{100 * part / whole:.1f}" if whole else ""


def table(header, rows):
    for row in [header, ["---"] * len(header), *rows]:
        print(f"| {' | '.join(map(str, row))} |")
    print()


def study(case, most):
    """Of the records whose fate is known, a seeded sample."""
    pack, lexicon = case.pack, shipped_lexicon(case.pack)
    finder = Finder(build(pack, lexicon, case.right), pack, lexicon)
    twins = defaultdict(set)
    for left, right in zip(*case.truth.pairs, strict=True):
        twins[int(left)].add(int(right))
    tally, by_area = Counter(), defaultdict(Counter)
    level = next(
        (name for name in pack.fields_of("area") if name in case.right and case.right[name].n_unique() > 2), ""
    )
    for number in np.random.default_rng(0).permutation(np.flatnonzero(case.truth.known[0]))[:most].tolist():
        record, wanted = case.left.row(number, named=True), twins[number]
        if not (fields := as_fields(record, pack)):
            continue
        tally.update(asked=1, twins=bool(wanted))
        name = {pack.label: fields[pack.label]} if pack.label in fields else fields
        for form, question in zip(FORMS, (fields, as_text(record, pack, number), name), strict=True):
            answer = finder.ask(question, explained=0)
            offered = {each.key for each in answer.candidates if each.decision != "no_match"}
            tally[form, "matches"] += bool(answer.match)
            tally[form, "right"] += bool(answer.match and answer.match.key in wanted)
            tally[form, "reached"] += bool(offered & wanted)
            tally[form, "reviews"] += answer.decision == "review"
            tally[form, "refused"] += answer.decision == "no_match" and not wanted
        if wanted:
            retrieved = finder.retriever.retrieve(finder.interpreter.understand(fields).values)
            found = [
                name for name, rows in retrieved.by_channel.items() if wanted & {*finder.index.keys[rows].tolist()}
            ]
            tally.update([*found, *["any"] * bool(found)], k=len(retrieved.rows))
            by_area[level and case.right[level][min(wanted)]].update(twins=1, found=bool(found))
    return tally, {area: counts for area, counts in by_area.items() if area and counts["twins"] >= LEAST_IN_AREA}


def accuracy(arguments):
    cases = [case for case in load_cases(arguments.folder, load_pack(arguments.pack)) if case.right is not None]
    studied = {case.name: study(case, arguments.questions) for case in cases}
    channels = ["vector", "word", "area", "point", "nearby", "identifier", "any"]
    print("Retrieval recall by source and channel, in percent\n")
    table(
        ["Source", "Twins", "Mean k", *channels],
        [
            [name, t["twins"], round(t["k"] / t["twins"]), *(share(t[c], t["twins"]) if t[c] else "" for c in channels)]
            for name, (t, _) in studied.items()
        ],
    )
    print(f"Retrieval recall by area, of those with {LEAST_IN_AREA} twins or more\n")
    rows = []
    for name, (_, areas) in studied.items():
        ranked = sorted(areas.items(), key=lambda item: (item[1]["found"] / item[1]["twins"], item[0]))
        said = [f"{area} {share(counts['found'], counts['twins'])} ({counts['twins']})" for area, counts in ranked]
        whole = sum(counts["found"] == counts["twins"] for counts in areas.values())
        rows += [[name, len(areas), whole, "; ".join(said if arguments.every_area else said[:AREAS_SHOWN])]] * bool(
            areas
        )
    table(["Source", "Areas", "At 100", "From the lowest"], rows)
    print("Answers, in percent. Reach counts a twin that is matched or offered for review\n")
    table(
        ["Source", "Asked as", "Questions", "Precision", "Recall", "Reach", "Reviews", "No match if absent"],
        [
            [
                *(name, form, t["asked"], share(t[form, "right"], t[form, "matches"])),
                *(share(t[form, "right"], t["twins"]), share(t[form, "reached"], t["twins"])),
                share(t[form, "reviews"], t["asked"]),
                share(t[form, "refused"], t["asked"] - t["twins"]),
            ]
            for name, (t, _) in studied.items()
            for form in FORMS
        ],
    )


def timed(ask, questions):
    wall, processor = [], []
    for question in questions:
        started = time.perf_counter(), time.thread_time()
        ask(question)
        wall.append(time.perf_counter() - started[0])
        processor.append(time.thread_time() - started[1])
    return [f"{1000 * np.percentile(times, p):.0f}" for times in (wall, processor) for p in (50, 95)]


def speed(arguments, home):
    os.environ.update(ARCHE_HOME=home, DJANGO_SETTINGS_MODULE="arche_site.settings")
    import django

    django.setup()
    from django.core.management import call_command
    from django.test import Client

    from arche_site.accounts.models import User
    from review.find import asking
    from review.find.models import IndexPart
    from review.find.targets import target_of
    from review.find.tasks import build_index
    from tests import steps

    call_command("migrate", verbosity=0)
    pack, folder = load_pack("place"), Path(arguments.folder)
    lists = [read_list(folder / f"{name}.csv") for name in STORED]
    fields = [field.name for field in pack.fields if field.kind != "dropped_point"]
    records = pl.concat([each.select(name for name in fields if name in each) for each in lists], how="diagonal")
    stored = steps.store("National", records.head(arguments.records).with_row_index("id").write_csv())
    user, client = User.objects.create(username="benchmark", role=2), Client(headers={"host": "localhost"})
    client.force_login(user)

    started = time.perf_counter()
    build_index.call(asking.indexes.request(target_of(stored), False).pending.pk)
    built = time.perf_counter()
    asking.find(user, stored, "General Hospital")
    size = sum(len(part.data) for part in IndexPart.objects.all()) / 1e6
    print(f"{stored.size:,} records. The index takes {built - started:.1f} s to build and {size:.0f} MB to store.")
    print(f"A process's first question, which loads it, takes {time.perf_counter() - built:.1f} s.\n")

    half = arguments.questions // 2  # from another register, and from the list itself, which has every level of area
    asked = [*read_list(folder / f"{ASKED}.csv").sample(half, seed=0).rows(named=True)]
    asked += records.head(arguments.records).drop_nulls("name").sample(half, seed=0).rows(named=True)
    notes = [as_text(record | {"phone": "0803 123 4567"}, pack, n) for n, record in enumerate(asked)]
    forms = {"a name": [each["name"] for each in asked], "fields": [as_fields(each, pack) for each in asked]}
    rows = [
        [form, *timed(lambda question: asking.find(user, stored, question), questions)]
        for form, questions in (forms | {"a delivery note": notes}).items()
    ]
    batches = [forms["fields"][start : start + 10] for start in range(0, len(asked), 10)]
    rows.append(["ten, unexplained", *timed(lambda ten: asking.find_all(user, stored, ten, explained=0), batches)])
    posts = [{"in": f"list-{stored.pk}", "text": note} for note in notes]
    rows.append(["the page, with a note", *timed(lambda data: client.post("/find/", data), posts)])
    table(["Question", "Median ms", "95th percentile", "Processor median", "Processor 95th"], rows)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("measure", choices=["speed", "accuracy"])
    parser.add_argument("folder")
    parser.add_argument("--records", type=int, default=100_000)
    parser.add_argument("--questions", type=int, default=300)
    parser.add_argument("--pack", default="place")
    parser.add_argument("--every-area", action="store_true")
    arguments = parser.parse_args()
    if arguments.measure == "accuracy":
        return accuracy(arguments)
    with tempfile.TemporaryDirectory() as home:
        return speed(arguments, home)


if __name__ == "__main__":
    main()
