"""The hands that teach the actions. Each play is basic strategy under any rules that allow it."""

from collections.abc import Iterator

from games.engine.money import format_money
from games.engine.moves import Action
from games.engine.rules import Rules
from games.engine.state import Phase, Round
from games.strategy.first_hand import after, deal_arranged

from .step import Step

HIT = Action.HIT
STAND = Action.STAND
DOUBLE = Action.DOUBLE


def hit_and_stay(rules: Rules, bet: int) -> Iterator[Step]:
    round_ = deal_arranged(rules, bet, player="KS 2H 7D", dealer="9C 5H 4S")
    second = "has one card face down" if rules.hole_card else "takes no more until you have played"
    words = f"Your king and 2 make 12. The dealer shows a 9, and {second}."
    yield Step("values", "Add up your cards", words, round_, onward="Next")

    words = "12 is too low to keep against a strong card like a 9. Press Hit to take another card."
    why_not = {
        STAND: "12 wins only if the dealer busts, and a 9 seldom does.",
        DOUBLE: "Doubling is for hands that are likely to win.",
    }
    yield Step("hit", "Hit", words, round_, HIT, why_not=why_not)

    round_ = after(round_, HIT)
    words = "The 7 makes 19, a good total. Press Stay to keep it. Casinos call this standing."
    yield _stay("stay", "Stay", words, round_, "Any card but an ace or a 2 would bust 19.")

    round_ = after(round_, STAND)
    words = f"Your 19 beats the dealer’s 18, so you win{_winnings(round_)}."
    rule = "The dealer must hit on 16 or less, and stay on 17 or more"
    exception = ", unless it is a 17 that counts an ace as 11" if rules.hit_soft_17 else ""
    yield Step("dealer", "The dealer plays last", words, round_, footnote=f"{rule}{exception}.")


def wait_for_a_bust(rules: Rules, bet: int) -> Iterator[Step]:
    round_ = deal_arranged(rules, bet, player="JD 3C", dealer="6S QH 9H")
    words = "13 is poor, but the dealer’s 6 is a weak card that often busts. Press Stay."
    reason = "If you bust, you lose even when the dealer would have bust too."
    yield _stay("weak-card", "Let the dealer take the risk", words, round_, reason)

    round_ = after(round_, STAND)
    words = f"The dealer had to hit 16, and went over 21. Even 13 wins{_winnings(round_)}."
    yield Step("bust", "The dealer busts", words, round_)


def double(rules: Rules, bet: int) -> Iterator[Step]:
    round_ = deal_arranged(rules, bet, player="7C 4D 9S", dealer="6S QH 9H")
    effect = f"bet another {format_money(bet)} and take" if bet else "take"
    words = f"11 against a weak 6 is a great start. Press Double to {effect} just one more card."
    why_not = {
        HIT: "Hitting is good, but twice the bet wins more on average.",
        STAND: "No card can bust 11, so always take one.",
    }
    yield Step("double", "Double", words, round_, DOUBLE, why_not=why_not)

    round_ = after(round_, DOUBLE)
    words = f"The dealer had to hit 16, and went over 21. Your 20 wins{_winnings(round_)}."
    footnote = "A doubled card lies sideways, to show that the hand takes no more."
    yield Step("doubled", "The dealer busts", words, round_, footnote=footnote)


def split(rules: Rules, bet: int) -> Iterator[Step]:
    round_ = deal_arranged(rules, bet, player="8S 8H TD QC", dealer="7S JH")
    cost = f", for another {format_money(bet)}" if bet else ""
    words = f"Two cards of equal value can become two hands{cost}. Press Split."
    reason = "Together they are 16, the worst total. Each 8 is a better start."
    why_not = dict.fromkeys([HIT, STAND, DOUBLE], reason)
    yield Step("split", "Split", words, round_, Action.SPLIT, why_not=why_not)

    round_ = after(round_, Action.SPLIT)
    reason = "Most cards would bust your 18."
    words = "You play one hand at a time. This one has drawn a 10, for 18. Press Stay."
    yield _stay("first-eight", "The first 8", words, round_, reason)

    round_ = after(round_, STAND)
    words = "This one has drawn a queen, for another 18. Press Stay again."
    yield _stay("second-eight", "The second 8", words, round_, reason)

    round_ = after(round_, STAND)
    words = f"16 would have lost to the dealer’s 17. Your two 18s win{_winnings(round_)}."
    yield Step("both-win", "Two wins", words, round_)


def surrender(rules: Rules, bet: int) -> Iterator[Step]:
    round_ = deal_arranged(rules, bet, player="TC 6D", dealer="KH QS")
    saving = " and keep half your bet" if bet else ""
    words = f"16 against a king usually loses. Press Surrender to give up the hand{saving}."
    why_not = {
        HIT: "Most cards bust 16. Hitting loses over half a bet on average.",
        STAND: "Staying on this 16 loses over half a bet on average.",
        DOUBLE: "Doubling is for hands that are likely to win.",
    }
    yield Step("surrender", "Surrender", words, round_, Action.SURRENDER, why_not=why_not)

    round_ = after(round_, Action.SURRENDER)
    lost = format_money(-round_.seats[0].net)
    result = f"You lose {lost} of your {format_money(bet)}" if bet else "You gave up the hand"
    footnote = "You can surrender only as your first play, and many tables do not offer it."
    words = f"{result}, and the dealer made 20."
    yield Step("surrendered", "A good escape", words, round_, footnote=footnote)


def aces(rules: Rules, bet: int) -> Iterator[Step]:
    round_ = deal_arranged(rules, bet, player="AH 8C", dealer="AD 8D")
    if round_.phase is Phase.INSURANCE:
        words = "This side bet pays 2 to 1 if the dealer’s other card is worth 10. Press Decline."
        why_not = {Action.INSURE: "It wins less than one time in three, so it loses money."}
        title = "Say no to insurance"
        yield Step("insurance", title, words, round_, Action.DECLINE, why_not=why_not)
        round_ = after(round_, Action.DECLINE)

    words = "Your ace counts 11, but would count 1 to save you from a bust. Press Stay on soft 19."
    reason = "Another card cannot bust you, but is likely to lower your total."
    yield _stay("soft", "A soft hand", words, round_, reason)

    round_ = after(round_, STAND)
    result = "you keep your bet" if bet else "nobody wins"
    words = f"You both have 19. A tie is called a push, and {result}."
    yield Step("push", "A push", words, round_)


def _stay(name: str, title: str, words: str, round_: Round, reason: str) -> Step:
    return Step(name, title, words, round_, STAND, why_not={HIT: reason, DOUBLE: reason})


def _winnings(round_: Round) -> str:
    net = round_.seats[0].net
    return f" {format_money(net)}" if net else ""
