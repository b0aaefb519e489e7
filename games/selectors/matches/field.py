"""What the field of a finished duplicate match did with each deal, beside the best play."""

from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from django.db.models import Count, F, Min

from games.engine import shuffle
from games.engine.cards import Card, Cards
from games.engine.moves import INSURANCE_ANSWERS, Action
from games.models import Decision, Match, Shoe
from games.models.match import client_seed_of
from games.strategy.grades import Grade


@dataclass(frozen=True)
class ChoiceView:
    action: Action
    entrants: int
    share: float
    value: float
    """Its expected net, in bets."""
    behind_best: int
    """How much more the best play was worth, in cents."""


@dataclass(frozen=True)
class QuestionView:
    best: Action
    book: Action
    approximate: bool
    choices: list[ChoiceView]
    """Every legal action, the most chosen first."""


@dataclass(frozen=True)
class FieldRound:
    number: int
    client_seed: str
    cards: Cards
    up: Card
    insurance: QuestionView | None
    play: QuestionView | None
    """The first decision on the two cards, which everyone faced alike. None if nobody made it."""
    shoe: str | None
    """Some entrant's, to check. It leads to their name, so the daily offers none."""


def opening_of(order: Cards) -> tuple[Cards, Card]:
    """A lone player's two cards, and the dealer's up card."""
    return (order[0], order[2]), order[1]


def finished_duplicate(match_id: str) -> Match:
    finished = Match.objects.filter(format=Match.Format.DUPLICATE, finished_at__isnull=False)
    return finished.get(pk=match_id)


@lru_cache(maxsize=64)  # A finished match never changes, and a daily has very many decisions.
def read_field(match_id: str) -> tuple[FieldRound, ...]:
    """Raises `Match.DoesNotExist` until the match is finished."""
    match = finished_duplicate(match_id)
    tallies = _tallies(match)
    shoes = {} if match.is_daily else _one_shoe_a_round(match)
    rounds = []
    for number, deal in enumerate(match.deals, start=1):
        client_seed = client_seed_of(deal)
        order = shuffle.shuffled(bytes.fromhex(match.server_seed), match.rules.decks, client_seed)
        cards, up = opening_of(order)
        first = _question(tallies[number, 1], match)
        if first and first.best in INSURANCE_ANSWERS:
            insurance = first
            play = _question(tallies[number, 2], match)
        else:
            insurance = None
            play = first
        rounds.append(
            FieldRound(number, client_seed, cards, up, insurance, play, shoes.get(number))
        )
    return tuple(rounds)


def _one_shoe_a_round(match: Match) -> dict[int, str]:
    shoes = Shoe.objects.filter(table__match=match).order_by()
    return dict(shoes.values_list("number").annotate(Min("pk")))


def _tallies(match: Match) -> dict[tuple[int, int], list[dict[str, Any]]]:
    """By the round's number and the decision's: each action, its count and one example."""
    own = Decision.objects.filter(round__table__match=match, number__lte=2, by__in=Decision.OWN)
    groups = own.order_by().values("number", "kind", round_number=F("round__shoe__number"))
    tallies: dict[tuple[int, int], list[dict[str, Any]]] = defaultdict(list)
    for tally in groups.annotate(entrants=Count("pk"), example=Min("pk")):
        tallies[tally["round_number"], tally["number"]].append(dict(tally))
    return tallies


def _question(tallies: list[dict[str, Any]], match: Match) -> QuestionView | None:
    stored = Decision.objects.get(pk=tallies[0]["example"]).grade if tallies else None
    if not stored:
        return None
    grade = Grade.from_json(stored)
    counts = {tally["kind"]: tally["entrants"] for tally in tallies}
    choices = [
        ChoiceView(
            action=action,
            entrants=counts.get(action, 0),
            share=counts.get(action, 0) / sum(counts.values()),
            value=value,
            behind_best=round((grade.values[grade.best] - value) * match.limits.min_bet),
        )
        for action, value in grade.values.items()
    ]
    choices.sort(key=lambda choice: (-choice.entrants, -choice.value))
    return QuestionView(grade.best, grade.book, grade.approximate, choices)
