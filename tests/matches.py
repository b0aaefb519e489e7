"""Matches for tests, made and played through the services."""

from games.engine.moves import Action, Move
from games.models import Casino, Game
from games.selectors.matches.standings import read_match
from games.selectors.public.table import read_table
from games.services.matches import entering, hosting
from games.services.table import play
from tests.notation import dollars


def game_at(slug="las-vegas"):
    return Game.at(Casino.objects.get(slug=slug))


def duplicate_match(host, *others, casino="las-vegas", **options):
    return _started(hosting.open_duplicate_match(host, game_at(casino), **options), host, others)


def table_match(host, *others, casino="las-vegas", **options):
    return _started(hosting.open_table_match(host, game_at(casino), **options), host, others)


def _started(match, host, others):
    for player in others:
        entering.join(match.pk, player)
    hosting.start(match.pk, host)
    match.refresh_from_db()
    return match


def table_of(match, player):
    return match.entrants.get(player=player).table


def play_out(table, players):
    """Everyone declines and stands until the round is settled."""
    while read_table(table.pk, players[0]).phase != "betting":
        for player in players:
            legal = read_table(table.pk, player).you.legal
            for action in (Action.DECLINE, Action.STAND):
                if action in legal:
                    play.act(table.pk, player, Move(action))


def stand_through(match, player, rounds):
    table = table_of(match, player)
    for _ in range(rounds):
        play.bet(table.pk, player, table.limits.min_bet)
        play_out(table, [player])


def bet_and_stand(match, bets):
    """One round of a table match. `bets` has each player's, in dollars."""
    players = list(bets)
    table = table_of(match, players[0])
    for player, amount in bets.items():
        play.bet(table.pk, player, dollars(amount))
    play_out(table, players)


def standings(match, *fields):
    rows = read_match(match.pk, None).standings
    return [tuple(getattr(row, name) for name in fields) for row in rows]
