from django import template

from games.selectors.bars import bar_notice

register = template.Library()


@register.simple_tag(takes_context=True)
def bar_notice_unless_said(context: template.Context) -> str:
    """A refusal that led to this page has already put the same words at the top of it."""
    notice = bar_notice(context["user"])
    return "" if notice in map(str, context["messages"]) else notice
