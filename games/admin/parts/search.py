"""What staff type into a search box: a link, an id or part of a name."""

import re
from typing import NamedTuple

from django.contrib import messages
from django.db.models import Case, Model, Q, QuerySet, When
from django.db.models.functions import Length, Lower
from django.http import HttpRequest

from games.models import Bet, FormerName, Match, Player, Round, Shoe, Table
from games.models.former_name import spelling_digest
from games.models.ids import ID_PATTERN

# One player's rows come in order from an index, but several players' must be read and sorted.
MOST_PLAYERS = 200
MOST_BETS = 10_000
MOST_IDS = 5
NAMES_SHOWN = 5

_ID = re.compile(rf"\b{ID_PATTERN}\b")


def find_by_id(text: str) -> Model | None:
    """The round, shoe, table or match whose id stands anywhere in the text."""
    ids = _ID.findall(text)[:MOST_IDS]
    for model in (Round, Shoe, Table, Match):
        row = model._default_manager.filter(pk__in=ids).first()
        if row:
            return row
    return None


def has_in_a_name(name_part: str) -> Q:
    """A name that staff replaced is found only whole, because only its digest is kept."""
    text = name_part.strip()
    renamed = FormerName.objects.filter(spelling=spelling_digest(text)).values("player")
    return Q(username__icontains=text) | Q(nickname__icontains=text) | Q(pk__in=renamed)


def names_with(name_part: str) -> QuerySet[Player]:
    """Usernames come before nicknames, and shortest first, so that an exact match leads."""
    by_nickname_alone = Case(When(username__icontains=name_part.strip(), then=0), default=1)
    players = Player.objects.filter(has_in_a_name(name_part))
    return players.order_by(by_nickname_alone, Length("username"), Lower("username"))


class Matches(NamedTuple):
    players: list[Player]
    left_out: list[Player]

    def warn_of_left_out(self, request: HttpRequest) -> None:
        if self.left_out:
            others = ", ".join(player.username for player in self.left_out[:NAMES_SHOWN])
            messages.warning(
                request,
                "That matches too much play to list at once, so type more of the name. "
                f"This list is only for {self.players[0]}. Others include {others}.",
            )


def matches_for(name_part: str) -> Matches:
    """Everyone whose name has this in it, or only the closest if that is too much to read."""
    players = list(names_with(name_part)[: MOST_PLAYERS + 1])
    if len(players) <= 1:
        return Matches(players, [])
    bets = Bet.objects.filter(player__in=players).order_by()
    if len(players) > MOST_PLAYERS or bets[: MOST_BETS + 1].count() > MOST_BETS:
        return Matches(players[:1], players[1:])
    return Matches(players, [])


def whole_name_or_matches(text: str) -> Matches:
    player = Player.objects.named(text.strip()).first()
    return Matches([player], []) if player else matches_for(text)


def recent_bets(players: list[Player]) -> QuerySet[Bet]:
    return Bet.objects.filter(player__in=players).order_by("-played_at", "-pk")[:MOST_BETS]


def rounds_of(rounds: QuerySet[Round], players: list[Player]) -> QuerySet[Round]:
    if len(players) != 1:
        return rounds.filter(pk__in=Bet.objects.filter(player__in=players).values("round"))
    # A bet has the same time as its round, and an index of bets has each player's in order.
    order = ["-bets__played_at" if each == "-dealt_at" else each for each in rounds.query.order_by]
    return rounds.filter(bets__player=players[0]).order_by(*order)
