"""Making a match and starting it."""

from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from games.engine.errors import IllegalAction, Invalid
from games.engine.money import DOLLAR, MAX_AMOUNT, format_money
from games.engine.rules import MAX_SEATS
from games.engine.shoe import check_shoe_fits
from games.models import Game, Match, Player, Table
from games.models.match import MAX_HOURS, MAX_ROUNDS
from games.services import limits
from games.services.errors import Forbidden
from games.services.players import refuse_if_barred
from games.services.table import clock
from games.services.table.locking import lock_table, save_table
from games.services.transactions import writing

from .codes import unused_code
from .entering import enter, renumber, seat
from .locking import check_is_host, lock_match

DEFAULT_ROUNDS = 20
DEFAULT_CHIPS = 1000 * DOLLAR
DEFAULT_HOURS = 24
BETS_IN_A_STACK = 20


def open_table_match(
    host: Player,
    game: Game,
    *,
    rounds: int = DEFAULT_ROUNDS,
    chips: int = DEFAULT_CHIPS,
    computers: int = 0,
    play: bool = True,
    bot: bool = False,
) -> Match:
    _check_rounds(rounds)
    _check_chips(game, chips)
    _check_computers(computers, people=1)
    check_shoe_fits(game.rules, MAX_SEATS)
    with writing():
        match = _create(host, game, Match.Format.TABLE, rounds=rounds, chips=chips)
        if play:
            enter(match, host, bot=bot)
        for _ in range(computers):
            enter(match, None)
    return match


def open_duplicate_match(
    host: Player,
    game: Game,
    *,
    rounds: int = DEFAULT_ROUNDS,
    hours: float = DEFAULT_HOURS,
    play: bool = True,
    bot: bool = False,
) -> Match:
    _check_rounds(rounds)
    if not 0 < hours <= MAX_HOURS:
        raise Invalid(f"A match lasts more than 0 hours, and {MAX_HOURS} at most.", "hours")
    check_shoe_fits(game.rules, 1)
    with writing():
        match = _create(
            host,
            game,
            Match.Format.DUPLICATE,
            rounds=rounds,
            chips=chips_to_last(game, rounds),
            duration=timedelta(hours=hours),
            deals=list(range(1, rounds + 1)),
        )
        if play:
            enter(match, host, bot=bot)
    return match


def chips_to_suit(game: Game) -> int:
    """For a table match. Where the minimum is high, the usual chips would be gone at once."""
    return min(max(DEFAULT_CHIPS, BETS_IN_A_STACK * game.limits.min_bet), MAX_AMOUNT)


def chips_to_last(game: Game, rounds: int) -> int:
    """Enough to insure, split to the most hands, double each and lose it all, in every round."""
    return rounds * (1 + 2 * game.rules.max_hands) * game.limits.min_bet


def set_computers(match_id: str, host: Player, computers: int) -> None:
    """Says how many there are to be, so a repeat changes nothing."""
    with writing():
        match = lock_match(match_id)
        check_is_host(match, host)
        if match.is_duplicate or match.started_at or match.ended_at:
            raise IllegalAction("Computers can be changed only before a table match starts.")
        people = match.entrants.exclude(player=None).count()
        _check_computers(computers, people=max(people, 1))
        match.entrants.filter(player=None).delete()
        renumber(match)
        for _ in range(computers):
            enter(match, None)


def start(match_id: str, host: Player) -> None:
    """Starting a match that is running changes nothing."""
    with writing():
        match = lock_match(match_id)
        check_is_host(match, host)
        now = timezone.now()
        if match.has_ended(now):
            raise IllegalAction("This match is over.")
        if match.started_at:
            return
        match.started_at = now
        if match.duration is not None:
            match.ends_at = now + match.duration
        match.save(update_fields=["started_at", "ends_at"])
        if not match.is_duplicate:
            _seat_everyone(match)


def rematch(match_id: str, player: Player) -> Match:
    """A table match's one rematch, with the same people entered. The first to ask is its host."""
    with writing():
        old = lock_match(match_id)
        if not (old.is_hosted_by(player) or old.entrants.filter(player=player).exists()):
            raise Forbidden("Only those who were in this match can ask for a rematch.")
        if old.is_duplicate or old.ended_at is None:
            raise IllegalAction("Only a table match that is over can have a rematch.")
        match = Match.objects.filter(rematch_of=old).first()
        if match is None:
            match = _create(
                player, old.game, old.format, rounds=old.rounds, chips=old.chips, rematch_of=old
            )
            for entrant in old.entrants.exclude(_may_not_play()).order_by("number"):
                enter(match, entrant.player, bot=entrant.is_bot)
    return match


def _create(host: Player, game: Game, format_: str, **columns: object) -> Match:
    refuse_if_barred(host)
    limits.spend("matches", host.pk)
    return Match.objects.create(
        **Match.columns_for(game), format=format_, host=host, code=unused_code(), **columns
    )


def _may_not_play() -> Q:
    """A condition on entrants: the account has been closed or barred since it entered."""
    return Q(player__is_active=False) | Q(player__barred_until__gt=timezone.now())


def _seat_everyone(match: Match) -> None:
    match.entrants.filter(_may_not_play()).delete()
    renumber(match)
    entrants = list(match.entrants.order_by("number"))
    if len(entrants) < 2:
        raise IllegalAction("A table match needs two players. Invite someone, or add a computer.")
    if all(entrant.player_id is None for entrant in entrants):
        raise IllegalAction("A table match needs a person as well as computers.")
    table = Table.objects.create(**match.table_columns(), seat_count=len(entrants))
    for entrant in entrants:
        seat(entrant, table, entrant.number)
    locked = lock_table(table.pk)  # Nobody else can see it yet, so its match could come first.
    clock.set_deadline(locked)
    save_table(locked)


def _check_rounds(rounds: int) -> None:
    if not 1 <= rounds <= MAX_ROUNDS:
        raise Invalid(f"A match has 1 to {MAX_ROUNDS} rounds.", "rounds")


def _check_chips(game: Game, chips: int) -> None:
    if not game.limits.min_bet <= chips <= MAX_AMOUNT:
        raise Invalid(
            f"Each player's chips must be from the minimum bet, "
            f"{format_money(game.limits.min_bet)}, to {format_money(MAX_AMOUNT)}.",
            "chips",
        )


def _check_computers(computers: int, people: int) -> None:
    room = MAX_SEATS - people
    if not 0 <= computers <= room:
        raise Invalid(f"This match has room for 0 to {room} computers.", "computers")
