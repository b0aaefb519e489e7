"""The steps of the guided first hand, in order, for one game."""

from collections.abc import Iterator
from typing import NamedTuple

from games.display.amounts import odds, percent
from games.display.hourly import ROUNDS_AN_HOUR
from games.engine.money import DOLLAR, format_money
from games.models import Game
from games.strategy.first_hand import blackjack_win, deal_arranged, six_to_five_cost

from . import hands
from .step import Step

# Payouts are compared on this bet where the game has none.
EXAMPLE_BET = 10 * DOLLAR


class PayoutComparison(NamedTuple):
    at_three_to_two: int
    at_six_to_five: int
    added_edge: str


def steps_for(game: Game) -> list[Step]:
    rules = game.rules
    bet = bet_in(game)
    steps = [_goal(game), *hands.hit_and_stay(rules, bet)]
    if rules.double_on == "none":
        steps += hands.wait_for_a_bust(rules, bet)
    else:
        steps += hands.double(rules, bet)
    if rules.max_hands > 1:
        steps += hands.split(rules, bet)
    if rules.surrender:
        steps += hands.surrender(rules, bet)
    return [*steps, *hands.aces(rules, bet), *_ending(game)]


def bet_in(game: Game) -> int:
    return max(game.limits.min_bet, DOLLAR) if game.limits.has_stakes else 0


def compare_payouts(game: Game) -> PayoutComparison:
    bet = bet_in(game) or EXAMPLE_BET
    added_edge = percent(six_to_five_cost(game.rules.decks), places=2)
    return PayoutComparison(blackjack_win("3:2", bet), blackjack_win("6:5", bet), added_edge)


def _goal(game: Game) -> Step:
    words = "Get closer to 21 than the dealer. Going over 21 is a bust, and you lose at once."
    footnote = "These few hands are arranged to show you each play."
    if bet := bet_in(game):
        footnote += f" The {format_money(bet)} bets are on us, and no result is kept."
    return Step("goal", "Beat the dealer", words, None, footnote=footnote)


def _ending(game: Game) -> Iterator[Step]:
    bet = bet_in(game)
    round_ = deal_arranged(game.rules, bet, player="AS KD", dealer="7H TS")
    words = "21 in your first two cards is a blackjack. It wins, unless the dealer has one too."
    footnote = ""
    if bet:
        won = format_money(round_.seats[0].net)
        footnote = f"Here it pays {odds(game.rules)}: {won} on your {format_money(bet)}."
    yield Step("blackjack", "Blackjack!", words, round_, onward="Next", footnote=footnote)

    yield Step("six-to-five", "Walk past 6 to 5", _why_not_six_to_five(game), round_, onward="Next")

    words = "With shuffled cards you lose more hands than you win, so each choice matters."
    footnote = "Basic strategy is the best play for each hand. The course teaches it bit by bit."
    yield Step("done", "That is the whole game", words, round_, footnote=footnote)


def _why_not_six_to_five(game: Game) -> str:
    bet = bet_in(game) or EXAMPLE_BET
    hourly = round(six_to_five_cost(game.rules.decks) * bet * ROUNDS_AN_HOUR)
    hour = f"an hour of {ROUNDS_AN_HOUR} hands at {format_money(bet)}"
    cost = f"In {hour}, that costs you {format_money(hourly)} on average."
    if game.limits.has_stakes and game.rules.blackjack_pays == "6:5":
        return f"This game pays only 6 to 5, so look for 3 to 2. {cost}"
    return f"Some casinos pay only 6 to 5 for a blackjack. {cost}"
