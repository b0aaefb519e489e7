from typing import Any

from django import template

from games.views.visitors import viewer
from scoreboard.score import RESULTS, read_score

register = template.Library()


@register.inclusion_tag("scoreboard/scoreboard.html", takes_context=True)
def scoreboard(context: template.RequestContext) -> dict[str, Any]:
    """Filled in for browsers without JavaScript; the rest keep it current from the score API."""
    player = viewer(context.request)
    return {"player": player, "score": read_score(player) if player else dict.fromkeys(RESULTS, 0)}
