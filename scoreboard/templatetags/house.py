from typing import Any

from django import template

from scoreboard.house import holds, recent_days

register = template.Library()


@register.inclusion_tag("admin/house.html")
def house_at_a_glance() -> dict[str, Any]:
    days = recent_days()
    return {"days": days, "busiest": max(1, *(day.rounds for day in days)), "holds": holds()}
