"""A question in, an answer out."""

import json
from collections.abc import Collection
from dataclasses import asdict, replace
from functools import lru_cache
from typing import Any

import numpy as np

from matching.engine.arrays import Ints
from matching.engine.decision import DECISIONS, REVIEW
from matching.engine.job import Encoder
from matching.engine.reasons import REASONS
from matching.find import advice
from matching.find.answers import Answer, Candidate, Retrieval
from matching.find.deciding import Decider, Outcome
from matching.find.explaining import explanations
from matching.find.index import NO_SECRETS, Index, job_of
from matching.find.retrieval import K, Retrieved, Retriever, Values
from matching.find.understanding import Interpreter, Question, Understood
from matching.find.vectors import GRAMS
from matching.receipts.canonical import Receipt, digest, sha256
from matching.receipts.decisions import Writer
from matching.receipts.pins import engine_pins, rounded_weights
from matching.receipts.records import Secrecy
from packs.lexicon import Lexicon
from packs.pack import Pack

LISTED, EXPLAINED = 10, 3
LACK_PROOF = ("common_words", "unconfirmed", "rival", "uncertain")  # reasons that more of the question would lift
RIVAL_FROM = 0.05  # the probability from which a rejected candidate is named as the reason for a review
NOTHING_FOUND = {"decision": "no_match", "reason": "weak", "probability": 0.0}


@lru_cache(maxsize=256)
def _digest_of(weights: str) -> str:
    """Canonical JSON is slow to write, and most questions have one of a few sets of weights."""
    return digest(rounded_weights({"weights": json.loads(weights)}))


class Finder:
    """Made once for an index, and then only read. The index was built without the `hidden` fields."""

    def __init__(
        self,
        index: Index,
        pack: Pack,
        lexicon: Lexicon,
        secrecy: Secrecy = NO_SECRETS,
        hidden: Collection[str] = (),
        encoder: Encoder | None = None,
    ) -> None:
        self.index, self.pack, self.lexicon, self.secrecy, self.hidden = index, pack, lexicon, secrecy, sorted(hidden)
        self.retriever = Retriever(index, pack, lexicon, encoder)
        self.interpreter = Interpreter(self.retriever, hidden)
        self.decider = Decider(index, job_of(pack, lexicon, encoder))
        self.pins = engine_pins(pack, lexicon, self.decider.bare_context) | index.pins
        self.model_name = f"{GRAMS} and a sentence encoder" if index.encoder else GRAMS
        self.model = sha256(f"{GRAMS} {lexicon.digest} {index.encoder}")

    def ask(self, question: Question, explained: int = EXPLAINED) -> Answer:
        """The evidence of the first `explained` candidates is put into words."""
        understood = self.interpreter.understand(question)
        retrieved = self.retriever.retrieve(understood.values)
        retrieval, rows = self._retrieval(retrieved), retrieved.rows
        candidates, settle, missing = [], "", list[str]()
        if len(rows):
            outcome = self.decider.decide(understood.values, rows, np.isin(rows, retrieved.fitting))
            candidates = self._candidates(understood.masked, retrieved, outcome, max(explained, 1))
            context, first = outcome.context, candidates[0]
        else:
            context, first = self.decider.bare_context, None
        if first and first.explanation and first.decision != "no_match":
            reason = first.explanation.reason
            if first.decision == "review":
                settle, missing = self._settle(understood, retrieved, outcome, first)
                if retrieved.is_generic and first.reason in LACK_PROOF:
                    reason = f"“{understood.masked[self.pack.label]}” has no word that tells one from another."
        else:
            among = f"the {len(rows):,} candidates" if len(rows) > 1 else "the one candidate"
            reason = f"No match among {among} retrieved." if len(rows) else "No match: no candidate was retrieved."
        return Answer(
            decision=first.decision if first else "no_match",
            reason=reason,
            settle=settle,
            missing=missing,
            question=understood.masked,
            left_out=understood.left_out,
            notes=advice.notes_on(self.retriever, understood, is_match=bool(first and first.decision == "match")),
            personal=understood.personal,
            candidates=candidates,
            retrieval=retrieval,
            receipt=self._receipt(understood.masked, first, context, retrieval),
            understood=understood.values,
        )

    def _retrieval(self, retrieved: Retrieved) -> Retrieval:
        return Retrieval(
            records=self.index.census.size,
            k=len(retrieved.rows),
            channels={name: len(set(rows.tolist())) for name, rows in retrieved.by_channel.items()},
            limits={name: K[name] for name in retrieved.by_channel},
            filters={"areas": retrieved.filters, "hidden": self.hidden},
            index=self.index.digest,
            model=self.model,
            model_name=self.model_name,
        )

    def _candidates(self, question: Values, retrieved: Retrieved, outcome: Outcome, explained: int) -> list[Candidate]:
        pairs, decided, found = outcome.pairs, outcome.decided, []
        order = np.lexsort([-pairs.score, -decided.decision])[: max(LISTED, explained)].tolist()
        for n in order:
            row = int(retrieved.rows[n])
            values = {
                name: value for name, value in self.index.records.row(row, named=True).items() if value is not None
            }
            candidate = Candidate(
                key=int(self.index.keys[row]),
                id=values.pop("id", None),
                label=values.get(self.pack.label, ""),
                values=values,
                decision=DECISIONS[decided.decision[n]],
                reason=list(REASONS)[decided.reason[n]],
                probability=float(pairs.probability[n]),
                channels=retrieved.channels_of(row),
                evidence=outcome.evidence_of(n),
                explanation=None,
            )
            found.append(candidate)
        first = {n + 1: candidate for n, candidate in zip(order[:explained], found, strict=False)}
        for n, explanation in enumerate(explanations(question, first, outcome)):
            found[n] = replace(found[n], explanation=explanation)
        return found

    def _settle(
        self, understood: Understood, retrieved: Retrieved, outcome: Outcome, first: Candidate
    ) -> tuple[str, list[str]]:
        assert first.explanation
        is_rival = (outcome.pairs.probability >= RIVAL_FROM) & (first.reason == "rival")
        rows: Ints = retrieved.rows[(outcome.decided.decision == REVIEW) | is_rival]
        if first.reason in LACK_PROOF:
            rows = np.union1d(rows, self.retriever.within_areas(understood.values, retrieved.fitting))
            missing = advice.missing_fields(self.retriever, understood.values, rows)
            settle = advice.what_would_settle(self.retriever, missing, rows)
            return settle if missing else f"{settle} {first.explanation.settle}".strip(), missing
        return first.explanation.settle, advice.missing_fields(self.retriever, understood.values, rows)

    def _receipt(
        self, question: Values, first: Candidate | None, context: dict[str, Any], retrieval: Retrieval
    ) -> Receipt:
        """With no candidate, it is that of a pair whose right record is empty."""
        filters = retrieval.filters | {"areas": list(retrieval.filters["areas"])}  # their names may be restricted
        pins = self.pins | {
            "settings": context["settings"],
            "weights": _digest_of(json.dumps(context["weights"])),
            "retrieval": asdict(retrieval) | {"filters": filters},
        }
        writer, asked = Writer(self.pack, context, pins, self.secrecy), {"id": None, **question}
        if first:
            return writer.receipt(vars(first), asked, {"id": first.id, **first.values}, asked=True)
        evidence = {"retrieved": 0.0, "rival": 0.0, "circumstances": 0.0}
        return writer.receipt(NOTHING_FOUND | {"evidence": evidence}, asked, {"id": None}, asked=True)
