"""Template filters that every page may use."""

from django import template

register = template.Library()


@register.filter
def percent(share: float | None) -> str:
    """A probability is never shown as certain."""
    if share is None:
        return ""
    if share > 0.99:
        return ">99%"
    return "<1%" if share < 0.01 else f"{share:.0%}"


@register.filter
def trailing_space(text: str) -> str:
    return text[len(text.rstrip()) :]


@register.filter
def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
