"""The match that a round or a shoe was dealt in."""

from dataclasses import dataclass

from django.db.models import Q

from games.models import Match, Player, Round, Shoe


@dataclass(frozen=True)
class Origin:
    id: str | None
    """A match's id is its invitation, so only its host and entrants see it. The daily is open."""
    is_duplicate: bool
    is_daily: bool
    round: int
    """The round's number in the match, from 1. For a shoe, that of its first round."""
    rounds: int


def origin_of(shoe_id: str, viewer: Player | None, start: int = 0) -> Origin | None:
    """Of the round that begins `start` cards into the shoe. None at an ordinary table."""
    shoe = Shoe.objects.select_related("table__match").get(pk=shoe_id)
    match = shoe.table.match
    if match is None:
        return None
    is_earlier = Q(shoe__number__lt=shoe.number) | Q(shoe=shoe, start__lt=start)
    return Origin(
        id=match.pk if _is_known_to(match, viewer) else None,
        is_duplicate=match.is_duplicate,
        is_daily=match.is_daily,
        round=Round.objects.filter(is_earlier, shoe__table=shoe.table_id).count() + 1,
        rounds=match.rounds,
    )


def _is_known_to(match: Match, viewer: Player | None) -> bool:
    if match.is_daily or match.is_hosted_by(viewer):
        return True
    return viewer is not None and match.entrants.filter(player=viewer).exists()
