"""The daily: a duplicate match for each UTC day, made by the first request for it."""

import itertools
from datetime import UTC, date, timedelta

from games.engine import shuffle
from games.engine.cards import PIPS, Card, Cards, is_soft, total
from games.models import Entrant, Match, Player
from games.models.ids import new_seed
from games.models.match import client_seed_of
from games.selectors.matches.daily import DAILY_ROUNDS, daily_id, utc_today
from games.selectors.matches.field import opening_of
from games.selectors.my_game import game_of
from games.selectors.periods import start_of
from games.selectors.public.table import TableView
from games.services.errors import Stale
from games.services.table import play
from games.services.transactions import writing

from . import entering
from .hosting import chips_to_last


def todays_daily() -> str:
    """Its id."""
    day = utc_today()
    return daily_id(day) or _make_daily(day).pk


def start_attempt(match_id: str, player: Player) -> TableView:
    """Enters the player and deals their first hand. Asking again deals no other."""
    entering.join(match_id, player)
    table_id = Entrant.objects.values_list("table", flat=True).get(match=match_id, player=player)
    table = play.current_table(table_id, player)
    if table.round or table.you is None:
        return table
    try:
        return play.bet(table_id, player, table.limits.min_bet, step=table.you.step).view()
    except Stale:  # A second tap has dealt it meanwhile.
        return play.current_table(table_id, player)


def needs_thought(cards: Cards, up: Card) -> bool:
    first, second = cards
    if PIPS[first] == PIPS[second]:
        return PIPS[first] != 10
    if is_soft(cards):
        return 13 <= total(cards) <= 19
    if total(cards) in (15, 16):
        return PIPS[up] in (9, 10, 1)
    return 9 <= total(cards) <= 12


def _make_daily(day: date) -> Match:
    game = game_of(None)
    seed = new_seed()
    midnight = start_of(day, UTC)
    columns = Match.columns_for(game) | {
        "format": Match.Format.DUPLICATE,
        "rounds": DAILY_ROUNDS,
        "chips": chips_to_last(game, DAILY_ROUNDS),
        "server_seed": seed,
        "deals": _deals_that_need_thought(seed, game.rules.decks),
        "started_at": midnight,
        "ends_at": midnight + timedelta(days=1),
    }
    with writing():
        # The day is unique, so of several that ask together all get the first one's match.
        match, _ = Match.objects.get_or_create(day=day, defaults=columns)
    return match


def _deals_that_need_thought(seed: str, decks: int) -> list[int]:
    def is_kept(deal: int) -> bool:
        order = shuffle.shuffled(bytes.fromhex(seed), decks, client_seed_of(deal))
        return needs_thought(*opening_of(order))

    return list(itertools.islice(filter(is_kept, itertools.count(1)), DAILY_ROUNDS))
