"""What a player is told while staff have barred them from the whole site's play."""

from django.utils import dateformat, timezone

from games.models import Player


def bar_notice(player: Player | None) -> str:
    """Empty unless they are barred now. The end is given in the current time zone."""
    if player is None or not player.is_barred:
        return ""
    end = dateformat.format(timezone.localtime(player.barred_until), r"j F Y \a\t H:i")
    zone = timezone.get_current_timezone_name().replace("_", " ")
    # The reason comes last, so that text written from right to left cannot reorder the date.
    return f"Staff have barred you until {end} ({zone}). Their reason: {player.bar_reason}"
