import json
import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from arche_site import installation
from arche_site.accounts.models import User
from arche_site.formatting import percent
from matching.models import Source
from packs.errors import InputError
from review.entities import sweeps
from review.find import asking, targets
from review.find.targets import ENTITIES, Target

if TYPE_CHECKING:
    from matching.find.answers import Answer, Candidate

DECISIONS = {"match": "Match", "review": "Review", "no_match": "No match"}
SHOWN = 5


class Command(BaseCommand):
    help = "Look for a name or free text in a stored list, or among the entities."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("text", nargs="*", help="a name or free text; - reads it from standard input")
        parser.add_argument(
            "--in", dest="where", metavar="WHERE", help="a source's name, `entities`, or a key such as list-12"
        )
        parser.add_argument("--field", action="append", default=[], metavar="NAME=VALUE", help="in place of free text")
        parser.add_argument("--as", dest="username", metavar="USER", help="answer as this person would be answered")
        parser.add_argument("--json", action="store_true", help="print the whole answer, with its receipt")

    def handle(
        self, *, text: list[str], where: str | None, field: list[str], username: str | None, **options: Any
    ) -> None:
        if bool(text) == bool(field) or not all("=" in each for each in field):
            raise CommandError("Give either some text, or fields as --field NAME=VALUE.")
        installation.require_ready()
        user = User.objects.filter(username__iexact=username).first() if username else None
        if username and not user:
            raise CommandError(f"Nobody has the username {username!r}.")
        question = dict(each.split("=", 1) for each in field) or (_piped() if text == ["-"] else " ".join(text))
        try:
            target = _target(where)
            answer = asking.find(user, target, question, wait=True)
        except (InputError, asking.NotReady) as error:
            raise CommandError(error) from None
        if options["json"]:
            self.stdout.write(json.dumps({"target": target.key, **answer.as_data()}))
        else:
            encoding = self.stdout.encoding or "utf-8"
            for line in _in_words(answer, target):
                printable = "".join(c if c.isprintable() else " " for c in line)
                self.stdout.write(printable.encode(encoding, "replace").decode(encoding))


def _piped() -> str:
    from matching.find.understanding import LONGEST

    data = sys.stdin.buffer.read(8 * LONGEST)  # more than a question may have, in any encoding
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeError:
        raise CommandError("Standard input is not text in UTF-8 or UTF-16, or is too long for a question.") from None


def _target(where: str | None) -> Target:
    """With no choice, the only list, or else the only entities."""
    if where and (source := Source.objects.filter(name__iexact=where).first()):
        return targets.target_of(source.current_list())
    if sweeps.current_rounds() and (where or ENTITIES).startswith(ENTITIES):
        sweeps.catch_up()
    offered = targets.targets()
    if where and where != ENTITIES and where.startswith((f"{ENTITIES}-", f"{targets.LIST}-")):
        return targets.target_of(where)
    entities, lists = ([each for each in offered if bool(each.sweep) == kind] for kind in (True, False))
    chosen = entities if where == ENTITIES else [] if where else lists if len(lists) == 1 else entities
    if len(chosen) == 1:
        return chosen[0]
    if not offered:
        raise InputError("No list is stored yet. Upload one first, with arche-site serve.")
    choices = ", ".join(each.key if each.sweep else f'"{each}"' for each in offered)
    raise InputError(
        f"{f'There is nothing called {where!r}. ' if where else ''}Say where to look, with --in: {choices}."
    )


def _line(candidate: Candidate, target: Target) -> str:
    areas = [candidate.values[name] for name in reversed(target.pack.fields_of("area")) if name in candidate.values]
    name = ", ".join([candidate.label, *areas]) + (f" [{candidate.id}]" if candidate.id else "")
    return f"{name}: {DECISIONS[candidate.decision].lower()}, {percent(candidate.probability)}"


def _in_words(answer: Answer, target: Target) -> Iterator[str]:
    from matching.find.retrieval import CHANNELS

    for each in answer.personal:
        laws = "; ".join(f"{law.statute} ({law.jurisdiction})" for law in each.laws) or "no statute on file"
        yield f"Personal data: {each.label} {each.masked}. {laws}."
    understood = "; ".join(f"{target.pack.field(name).label}: {value}" for name, value in answer.question.items())
    yield f"Understood: {understood or 'nothing'}"
    if answer.left_out:
        yield f"Not used: {'; '.join(answer.left_out)}"
    yield from answer.notes
    yield ""
    yield f"{DECISIONS[answer.decision]}. {answer.reason} {answer.settle}".strip().removeprefix("No match. ")
    for number, candidate in enumerate(answer.candidates[:SHOWN], start=1):
        yield f"{number}. {_line(candidate, target)}"
        for line in candidate.explanation.lines if number == 1 and candidate.explanation else ():
            yield f"     {line.weight:+5.1f}  {line.label}: {line.sentence}"
    found = answer.retrieval
    channels = ", ".join(f"{CHANNELS[name]} {count}" for name, count in found.channels.items())
    filters = [*found.filters["areas"].values(), *(f"without {name}" for name in found.filters["hidden"])]
    yield ""
    yield f"Compared k = {found.k} of {found.records:,} in {target}. Channels: {channels}."
    yield f"Filters: {', '.join(filters) or 'none'}"
    yield f"Index: {found.index}"
    yield f"Model: {found.model} ({found.model_name})"
    yield f"Decision: {answer.decision_id}"
