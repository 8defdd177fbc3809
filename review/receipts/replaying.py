"""Running a stored run's inputs again, and telling what a new run would pin otherwise."""

from dataclasses import asdict

from matching import runs
from matching.engine import pipeline
from matching.engine.job import ENGINE_VERSION, STAGES, Progress, Verdicts
from matching.engine.learning.scorer import Scorer
from matching.models import Run
from matching.receipts.decisions import Writer, as_receipt
from matching.receipts.pins import Pins, engine_pins, list_pins
from matching.receipts.replays import PIN_LABELS, Decided, Replayed, compare, moved
from matching.work import Attempt
from packs.errors import InputError
from review import rounds, tasks
from review.models import Round
from review.receipts import stored
from review.receipts.models import Replay

PRUNED = "The pairs of this run have been deleted, so there is nothing to set a replay beside."


def replay(run: Run, progress: Progress | None = None) -> Replayed:
    if hasattr(run, "pruning"):
        raise InputError(PRUNED)
    writer, frames = stored.writer_of(run), stored.frames_of(run)
    written = writer.write_all(stored.pairs_frame(run, run.pairs.all()), frames)
    before = [Decided.of(as_receipt(*each)) for each in written]
    job = runs.job_of(run, Verdicts.from_data(run.verdicts))
    result = pipeline.run(job, progress)
    again = Writer.of(job, result.context, frames, writer.secrecy)
    return compare(before, writer.pins, again.write_all(result.pairs, frames), again.pins, is_whole=True)


def _next_pins(run: Run, new: Run, pinned: Pins, in_force: Verdicts) -> Pins:
    job = runs.job_of(new, Verdicts())
    context = {
        "engine": ENGINE_VERSION,
        "settings": asdict(job.settings) | {"one_to_one": job.one_to_one},
        "scorer": Scorer.from_data(job.scorer).summary if job.scorer else {},
        "encoder": job.encoder and job.encoder.digest,
    }
    secrecy = stored.secrecy_of(run.lists)
    pins = pinned | engine_pins(job.pack, job.lexicon, context) | {"weights": pinned["weights"]}
    pins |= list_pins(run.pack, stored.frames_of(run), in_force, secrecy)
    if new.lists != run.lists:
        lists = list_pins(run.pack, stored.frames_of(new), Verdicts(), secrecy)
        pins |= {side: lists[side] for side in ("left", "right")}
    return pins


def moved_since(round: Round) -> list[tuple[str, str]]:
    """Each pin that a run started now would have otherwise, and how."""
    try:
        run, new = round.run, tasks.next_run(round.reconciliation)
    except InputError as error:
        return [("Lists", str(error))]
    pinned = stored.pins_of(run, stored.secrecy_of(run.lists))
    in_force, followed = rounds.verdicts_by_position(round), Verdicts.from_data(run.verdicts)
    was, is_now = (
        {(kind, about) for kind, some in vars(said).items() for about in some} for said in (followed, in_force)
    )
    words = {
        "lexicon": f"was {run.lexicon_version}, is now {new.lexicon_version}",
        **(
            {"pack": f"was {run.pack_version}, is now {new.pack_version}"}
            if new.pack_version != run.pack_version
            else {}
        ),
        "verdicts": f"{len(is_now - was):,} new, and {len(was - is_now):,} no longer in force",
        **{
            side: f"{now.source} has another list now, {now}"
            for side, now in zip(("left", "right"), new.lists, strict=False)
        },
    }
    in_words = {PIN_LABELS[name]: sentence for name, sentence in words.items()}
    return [
        (label, in_words.get(label, how))
        for label, how in moved(pinned, _next_pins(run, new, pinned, in_force)).items()
    ]


def make(work: Replay, attempt: Attempt) -> None:
    def progress(stage: str, share: float) -> None:
        attempt.report(stage, (list(STAGES).index(stage) + 1 + share) / (len(STAGES) + 2))

    attempt.finish(result=asdict(replay(work.round.run, progress)), since=moved_since(work.round))
