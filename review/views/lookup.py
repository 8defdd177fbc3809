from django.shortcuts import get_object_or_404

from review.models import Round


def current_round(pk: int) -> Round:
    """A reconciliation's finished run, with all that its pages need. Before the first there are no such pages."""
    rounds = Round.objects.defer("run__verdicts").select_related(
        "reconciliation__left_source",
        "reconciliation__right_source",
        "run__lexicon_version__lexicon",
        "run__left_list__source",
        "run__right_list__source",
    )
    return get_object_or_404(rounds, current_of=pk)
