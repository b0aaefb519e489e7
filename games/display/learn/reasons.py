"""Why a play is right, in a sentence that can be remembered. Its figures are the hand's own."""

from games.display.coaching import LABELS
from games.engine.cards import is_soft, total
from games.engine.moves import INSURANCE_ANSWERS, Action
from games.strategy.drills.hands import Question
from games.strategy.position import ACE, RANKS, TEN, Position, blackjack_rank, cards_of
from games.strategy.values import best_of, dealer_beats_chance, dealer_bust_chance

WEAK_CARDS = range(2, 7)
RAISES = (Action.DOUBLE, Action.SPLIT)


def reason(question: Question, answer: Action) -> str:
    """For a wrong answer."""
    best = best_of(question.values)
    position = question.position
    if best in INSURANCE_ANSWERS:
        tens = position.unseen[TEN - 1] / sum(position.unseen)
        return f"Insurance needs one card in three to be worth 10. Here {tens:.1%} are."
    if Action.SURRENDER in (best, answer):
        return _about_surrender(question, best)
    if answer in RAISES and best is Action.HIT and _may_face_blackjack(position):
        return _not_to_raise(position)
    if best is Action.SPLIT:
        return _to_split(question)
    if answer is Action.SPLIT:
        return _not_to_split(question, best)
    if best is Action.STAND:
        return _to_stand(position)
    if best is Action.DOUBLE:
        return _to_double(position)
    return _not_to_double(question) if answer is Action.DOUBLE else _to_hit(position)


def _to_stand(position: Position) -> str:
    points = _total(position)
    if _is_soft(position):
        better = _share_making(position, range(points + 1, 22))
        return f"Only {better} of cards improve your soft {points}, so keep it."
    if points < 17 and position.up in WEAK_CARDS:
        return f"{_dealer(position)} busts {_busts(position)}, so don’t risk your {points}."
    return f"{_share_busting(position)} of cards would bust your {points}, so keep it."


def _to_hit(position: Position) -> str:
    points = _total(position)
    if points >= 17 and not _is_soft(position):  # Only a shoe of very low cards calls for this.
        return f"In this shoe only {_share_busting(position)} of cards bust your {points}, so draw."
    if points >= 18:
        return (
            f"Against {_dealer(position).lower()}, your {points} is beaten "
            f"{dealer_beats_chance(position, points):.0%} of the time. "
            "One card cannot bust a soft hand, so draw."
        )
    if _is_soft(position) or points <= 11:
        return (
            f"No card can bust your {_holding(position)}, and as it is, it wins only when the "
            f"dealer busts: {_busts(position)}."
        )
    if position.up in WEAK_CARDS:
        return (
            f"{_dealer(position)} busts only {_busts(position)}, and just "
            f"{_share_busting(position)} of cards bust your {points}, so draw."
        )
    return (
        f"{_dealer(position)} busts only {_busts(position)}, "
        f"and {points} wins no other way, so draw."
    )


def _to_double(position: Position) -> str:
    if _is_soft(position) or _total(position) < 10:
        return (
            f"{_dealer(position)} busts {_busts(position)}, and no card can bust your "
            f"{_holding(position)}, so put more money out."
        )
    points = _total(position)
    strong = f"{_share_making(position, range(18, 22))} of cards turn your {points} into 18 or more"
    if position.up != ACE and points > position.up:
        strong += f", and you start ahead of {_dealer(position).lower()}"
    return f"{strong}, so put more money out."


def _not_to_double(question: Question) -> str:
    values = question.values
    return (
        f"A double cannot draw again after a poor card, and {_dealer(question.position).lower()} "
        f"is not weak enough to make up for that. On average a hit {_result(values[Action.HIT])}, "
        f"and a double {_result(values[Action.DOUBLE])}."
    )


def _may_face_blackjack(position: Position) -> bool:
    """Whether it is only that risk which speaks against a second bet on a strong hand."""
    is_strong = _total(position) == 11 or position.hand in ((ACE, ACE), (8, 8))
    could_be = blackjack_rank(position.rules, position.up) is not None
    return is_strong and could_be and not position.rules.dealer_peeks


def _not_to_raise(position: Position) -> str:
    second = TEN if position.up == ACE else ACE
    chance = position.unseen[second - 1] / sum(position.unseen)
    return (
        f"With no hole card, {_dealer(position).lower()} still makes blackjack {chance:.0%} of the "
        "time, and that would take your second bet too."
    )


def _to_split(question: Question) -> str:
    position = question.position
    whole = max(value for action, value in question.values.items() if action is not Action.SPLIT)
    split = question.values[Action.SPLIT]
    figures = f"On average one hand {_result(whole)}, and splitting {_result(split)}."
    if position.hand[0] == ACE:
        return f"Two hands that start with 11 beat one soft 12. {figures}"
    if position.up in WEAK_CARDS:
        return f"{_dealer(position)} busts {_busts(position)}, so face it with two bets. {figures}"
    return f"Two fresh starts beat one {_total(position)}. {figures}"


def _not_to_split(question: Question, best: Action) -> str:
    position = question.position
    whole = question.values[best]
    split = question.values[Action.SPLIT]
    if whole > 0 and best is Action.STAND:
        advice = f"Don’t break up a winning {_total(position)}."
    elif whole > 0 or best is Action.DOUBLE:
        advice = f"One {_total(position)} is a better start than two {position.hand[0]}s."
    else:
        advice = "Don’t turn one poor hand into two."
    return f"{advice} On average it {_result(whole)}, and splitting {_result(split)}."


def _about_surrender(question: Question, best: Action) -> str:
    values = question.values
    played = best_of({action: values[action] for action in values if action != Action.SURRENDER})
    outcome = f"Played out, this hand {_result(values[played])} on average"
    if best is Action.SURRENDER:
        return f"{outcome}. Surrender loses only half."
    return f"{outcome}, so {LABELS[best].lower()}. Surrender always loses half."


def _result(value: float) -> str:
    size = f"{abs(value):.1%}" if abs(value) >= 0.001 else "under 0.1%"
    return f"{'wins' if value > 0 else 'loses'} {size} of the bet"


def _dealer(position: Position) -> str:
    return f"The dealer’s {'ace' if position.up == ACE else position.up}"


def _busts(position: Position) -> str:
    return f"{dealer_bust_chance(position):.0%} of the time"


def _total(position: Position) -> int:
    return total(cards_of(position.hand))


def _is_soft(position: Position) -> bool:
    return is_soft(cards_of(position.hand))


def _holding(position: Position) -> str:
    return f"{'soft ' if _is_soft(position) else ''}{_total(position)}"


def _share_busting(position: Position) -> str:
    return _share_making(position, range(22, 31))


def _share_making(position: Position, totals: range) -> str:
    """The share of the unseen cards that make one of these totals."""
    ranks = [rank for rank in RANKS if total(cards_of((*position.hand, rank))) in totals]
    cards = sum(position.unseen[rank - 1] for rank in ranks)
    return f"{cards / sum(position.unseen):.0%}"
