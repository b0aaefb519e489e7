"""What a game costs for each hour of play, and how much of that is due to changed rules."""

from games.engine.money import DOLLAR, format_money
from games.engine.rules import Rules
from games.forms.idle_rules import rules_in_effect, without_idle_rules
from games.models import Game
from games.selectors.coach.books import book_for

ROUNDS_AN_HOUR = 70
CENTS_SHOWN_BELOW = 10 * DOLLAR
# Each rule that moves the house edge, as the subject of a sentence, by its new value.
SUBJECTS: dict[str, dict[object, str]] = {
    "blackjack_pays": {"3:2": "3:2", "6:5": "6:5"},
    "hit_soft_17": {True: "A dealer who hits soft 17", False: "A dealer who stands on soft 17"},
    "decks": {1: "A single deck"} | {count: f"A shoe of {count} decks" for count in range(2, 9)},
    "double_on": {
        "any": "Doubling on any two cards",
        "9-11": "Doubling on 9 to 11",
        "10-11": "Doubling on 10 or 11",
        "none": "Having no double",
    },
    "max_hands": {1: "Having no split"} | {n: f"Splitting to {n} hands" for n in range(2, 5)},
    "double_after_split": {True: "Doubling after a split", False: "Not doubling after a split"},
    "resplit_aces": {True: "Resplitting aces", False: "Not resplitting aces"},
    "hit_split_aces": {True: "Hitting split aces", False: "Not hitting split aces"},
    "surrender": {True: "Surrender", False: "Having no surrender"},
    "hole_card": {True: "A hole card", False: "Having no hole card"},
    "peek": {True: "A dealer who checks", False: "A dealer who does not check"},
}


def hourly_result(game: Game) -> str:
    edge = book_for(game.rules).edge
    outcome = f"{'win' if edge > 0 else 'lose'} {an_hours_worth(edge, game)} an hour"
    if not game.limits.has_stakes:
        return f"Nothing is staked. If it were, you would {outcome} on average."
    return f"On average you {outcome}{at_stake(game)}."


def cost_of_changes(game: Game) -> str:
    """Against the casino's own rules. It is empty if no change bears on the edge."""
    house_rules = game.casino.house_rules
    changes = _changes(house_rules, game.rules)
    if not changes:
        return ""
    house_edge = book_for(house_rules).edge
    edge = book_for(game.rules).edge
    amount = an_hours_worth(edge - house_edge, game)
    if edge >= house_edge:
        effect = f"{'gains' if edge > 0 else 'saves'} you {amount}"
    elif house_edge < 0 and not amount.startswith("under"):
        effect = f"costs you {amount} more"
    else:
        effect = f"costs you {amount}"
    subject = changes[0] if len(changes) == 1 else f"Changing these {len(changes)} rules"
    return f"{subject} {effect} an hour{at_stake(game)}."


def _changes(before: Rules, after: Rules) -> list[str]:
    old = rules_in_effect(before, has_stakes=True).as_dict()
    new = rules_in_effect(after, has_stakes=True).as_dict()
    # A rule that has only lapsed with another, as resplitting does with splitting, is no change.
    undone = {name: without_idle_rules(new | {name: old[name]}, True) for name in SUBJECTS}
    return [SUBJECTS[name][new[name]] for name in SUBJECTS if undone[name] != new]


def an_hours_worth(edge: float, game: Game) -> str:
    """In dollars at the minimum bet or, where that is nothing, in bets."""
    bets = abs(edge) * ROUNDS_AN_HOUR
    if not game.limits.min_bet:
        return f"{bets:.2f} bets" if bets >= 0.01 else "under 0.01 bets"
    cents = bets * game.limits.min_bet
    if cents < 1:
        return "under a cent"
    if cents < CENTS_SHOWN_BELOW:
        return format_money(round(cents))
    return format_money(round(cents / DOLLAR) * DOLLAR)


def at_stake(game: Game) -> str:
    return f" at {format_money(game.limits.min_bet)}" if game.limits.min_bet else ""
