"""Past mistakes for the drills, without playing them first."""

from types import SimpleNamespace

from django.core.exceptions import ObjectDoesNotExist

from games.engine.cards import PIPS, parse_cards
from games.engine.moves import Action
from games.engine.rules import Rules
from games.selectors.coach.advice import advise
from games.selectors.coach.books import book_for
from games.selectors.coach.mistakes import Mistake
from games.strategy.grades import Grade
from games.strategy.position import Position, ranks_of, unseen_after


def mistake(id_, cards, up, chosen, *, unseen=None, legal=None, **rules):
    cards = parse_cards(cards)
    unseen = unseen or unseen_after(6, ranks_of([*cards, up]))
    position = Position(Rules(**rules), ranks_of(cards), PIPS[up], unseen)
    advice = advise(position)
    values = {action: advice.values[action] for action in legal or advice.values}
    book = book_for(position.rules).play(position.hand, position.up, values)
    round_ = SimpleNamespace(shoe=None)
    return Mistake(id_, round_, cards, up, position, 5000, Grade(values, Action(chosen), book))


def remember(monkeypatch, owner, *mistakes):
    def recent(player):
        return list(mistakes) if player == owner else []

    def find(player, mistake_id):
        for each in recent(player):
            if each.id == mistake_id:
                return each
        raise ObjectDoesNotExist

    monkeypatch.setattr("games.views.learn.drills.recent_mistakes", recent)
    monkeypatch.setattr("games.views.learn.drills.find_mistake", find)
    monkeypatch.setattr("games.views.learn.drills.origin_of", lambda shoe, viewer: None)
