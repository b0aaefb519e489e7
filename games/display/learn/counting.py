"""What the drill of keeping the count says."""

from games.display.amounts import signed
from games.engine.cards import PIPS, Card
from games.strategy.counting import HI_LO, true_count
from games.strategy.drills.count import CountQuestion, count_of
from games.strategy.position import ranks_of, unseen_after


def choices(question: CountQuestion) -> dict[int, str]:
    return {number: signed(number) for number in question.choices}


def tagged_cards(question: CountQuestion) -> list[tuple[Card, str]]:
    """Each new card, with what it adds to the count."""
    return [(card, signed(HI_LO.tags[PIPS[card] - 1])) for card in question.cards]


def verdict(question: CountQuestion) -> str:
    return f"The count is {signed(question.count)}."


def working(question: CountQuestion) -> str:
    unseen = unseen_after(1, ranks_of(question.earlier + question.cards))
    return (
        f"It stood at {signed(count_of(question.earlier))}, and these cards add "
        f"{signed(count_of(question.cards))}. With {sum(unseen)} cards left, the true count "
        f"(the count for each deck unseen) is {signed(round(true_count(1, unseen), 1))}."
    )
