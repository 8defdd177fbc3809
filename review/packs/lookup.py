"""What the pages that show and edit a pack have in common."""

from django.shortcuts import get_object_or_404

from packs.changes import unified_diff
from packs.models import PackVersion
from packs.pack_text import data_of, text_of


def version_of(pk: int, number: int | None) -> PackVersion:
    return get_object_or_404(PackVersion.objects.select_related("pack", "author"), pack=pk, number=number)


def differences(old: PackVersion, text: str, name: str) -> list[str]:
    """Layout and comments count only where nothing else differs."""
    tidy = [text_of(data_of(each)) for each in (old.text, text)]
    before, after = (old.text, text) if tidy[0] == tidy[1] else tidy
    return unified_diff(before, after, f"version {old.number}", name)
