from django import template

register = template.Library()


@register.simple_tag
def lexicon_notice() -> str:
    return ""
