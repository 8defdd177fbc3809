"""What speaks against saving a verdict: what others have said, and what the engine has matched."""

from collections.abc import Collection

from matching.models import Record
from review import overlay, scope
from review.models import Answer, Round, Verdict


class Objections:
    """For verdicts about these subjects, given by someone who knew the verdicts up to an id. Hold the lock."""

    def __init__(self, round: Round, subjects: Collection[int], known_up_to: int) -> None:
        self.before = scope.around(round, subjects)
        self._known_up_to = known_up_to
        self._lists = round.run.left_list_id, round.run.right_list_id
        self._about: dict[int, list[Verdict]] = {}
        for earlier in scope.verdicts_of(round).about(subjects).as_history():
            for subject in earlier.subjects:
                self._about.setdefault(subject, []).append(earlier)
        by_engine = [link for link in self.before.matches() if link.reason != overlay.BY_VERDICT]
        self._matched = {end: link for link in by_engine if round.run.one_to_one for end in (link.left, link.right)}

    def to(self, verdict: Verdict) -> str | None:
        for subject in verdict.subjects:
            for earlier in self._about.get(subject, ()):
                who = "You have" if earlier.author == verdict.author else f"{earlier.author} has"
                if self._came_between(earlier, verdict):
                    did = f"undone the verdict that {earlier.replaces}" if earlier.replaces else None
                    return f"{who} meanwhile {did}." if did else f"{who} said meanwhile that {earlier}."
                if self._answers(earlier, verdict):
                    advice = "" if earlier.answer == verdict.answer else " Undo that first."
                    return f"{who} said already that {earlier}.{advice}"
        return None

    def _came_between(self, earlier: Verdict, verdict: Verdict) -> bool:
        """That the candidate was ruled out for some other record changes nothing about this one."""
        if earlier.pk <= self._known_up_to or (verdict.batch_id and earlier.batch_id == verdict.batch_id):
            return False
        if earlier.replaces:
            return earlier.replaces.pk <= self._known_up_to and verdict.subject_id in earlier.subjects
        return earlier.is_in_force and (verdict.subject_id in earlier.subjects or earlier.answer != Answer.DIFFERENT)

    def replaced_by(self, verdict: Verdict) -> str | None:
        """In words, the match of the engine's that would link one of the records twice, if there is one."""
        for subject in verdict.subjects if verdict.answer == Answer.SAME else ():
            link = self._matched.get(subject)
            if link and {link.left, link.right} != set(verdict.subjects):
                ids = [self.before.members[end].record for end in (subject, link.other(subject))]
                taken, taker = map(Record.objects.in_bulk(ids).get, ids)
                return f"It would link “{taken}” twice: the engine has matched it with “{taker}”."
        return None

    def _answers(self, earlier: Verdict, verdict: Verdict) -> bool:
        """Whether the question is decided. An unsure one is not: anyone may add a comment to it, or decide it."""
        if not earlier.is_in_force:
            return False
        same_question = set(earlier.subjects) == set(verdict.subjects) and earlier.against_id == verdict.against_id
        if earlier.answer == Answer.UNSURE:
            return same_question and verdict.answer == Answer.UNSURE and earlier.comment == verdict.comment
        has_none = earlier.answer == Answer.NONE and earlier.against_id in self._lists
        return same_question or (has_none and verdict.answer == Answer.UNSURE)
