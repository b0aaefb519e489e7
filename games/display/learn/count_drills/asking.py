"""A question as it is put, and its working once it is answered."""

from dataclasses import dataclass
from typing import NamedTuple

from games.display.amounts import signed
from games.engine.cards import Card, card_name
from games.forms.count_drills import SPEEDS
from games.models import DrillRun
from games.strategy.drills.count_questions import (
    CardsQuestion,
    Question,
    TrayQuestion,
    TrueCountQuestion,
    deck_step,
    has_half_points,
    tag_of,
)

from .tray import Tray

_FRACTIONS = {0: "", 0.25: "¼", 0.5: "½", 0.75: "¾"}


class CountedCard(NamedTuple):
    code: Card
    tag: str
    so_far: str


@dataclass(frozen=True)
class Turn:
    """Question `number` of a run, from 1, whether it has been answered or not."""

    run: DrillRun
    number: int

    @property
    def question(self) -> Question:
        return self.run.questions[self.number - 1]

    @property
    def is_answered(self) -> bool:
        return self.number <= len(self.run.answers)

    @property
    def is_right(self) -> bool:
        return self.question.accepts(self.run.answers[self.number - 1])

    @property
    def marks(self) -> list[str]:
        """How each question of the run stands."""
        answered = zip(self.run.questions, self.run.answers, strict=False)
        marks = ["right" if question.accepts(answer) else "wrong" for question, answer in answered]
        return marks + ["open"] * (len(self.run.questions) - len(marks))

    @property
    def picture(self) -> str:
        return f"learn/counting/questions/{self.run.drill}.html"

    @property
    def prompt(self) -> str:
        if isinstance(self.question, TrayQuestion):
            return f"Decks left, to the nearest {mixed(self.question.step)}"
        if isinstance(self.question, TrueCountQuestion):
            return "True count, rounded down"
        return "Running count"

    @property
    def extra_keys(self) -> list[tuple[str, str]]:
        """What the keypad needs besides digits, each with its name."""
        half = ("½", "and a half")
        if isinstance(self.question, TrayQuestion):
            has_quarters = deck_step(self.run.decks) < 0.5
            quarters = [("¼", "and a quarter"), half, ("¾", "and three quarters")]
            return quarters if has_quarters else [half]
        if isinstance(self.question, CardsQuestion) and has_half_points(self.run.system):
            return [("−", "minus"), half]
        return [("−", "minus")]

    @property
    def verdict(self) -> str:
        given = self.run.answers[self.number - 1]
        if isinstance(self.question, TrayQuestion):
            truth = f"About {decks_phrase(self.question.answer)} left."
            said = mixed(given)
        else:
            name = "true count" if isinstance(self.question, TrueCountQuestion) else "count"
            truth = f"The {name} is {signed(self.question.answer)}."
            said = signed(given)
        return truth if self.is_right else f"{truth} You said {said}."

    @property
    def working(self) -> str:
        if isinstance(self.question, TrayQuestion):
            return _tray_working(self.question)
        if isinstance(self.question, TrueCountQuestion):
            return _division(self.question)
        return _cards_working(self.question)

    @property
    def counted_cards(self) -> list[CountedCard]:
        question = self.question
        assert isinstance(question, CardsQuestion)
        return [
            CountedCard(card, signed(tag_of(card, question.system)), signed(count))
            for card, count in zip(question.cards, question.counts, strict=True)
        ]

    @property
    def tray(self) -> Tray:
        assert isinstance(self.question, TrayQuestion)
        return Tray(self.question.decks, self.question.discards)


def next_speed(run: DrillRun) -> int | None:
    """A faster speed to offer, once a run has been perfect at its own."""
    if not run.speed or not run.is_perfect:
        return None
    return min((speed for speed in SPEEDS if speed > run.speed), default=None)


def mixed(number: float) -> str:
    """`2½` or `¾`. A number that is not in quarters keeps its decimals."""
    whole, part = divmod(number, 1)
    if number <= 0 or part not in _FRACTIONS:
        return f"{number:zg}".replace("-", "−")
    return f"{int(whole) or ''}{_FRACTIONS[part]}"


def decks_phrase(decks: float) -> str:
    return f"{mixed(decks)} decks" if decks > 1 else f"{mixed(decks)} deck"


def _cards_working(question: CardsQuestion) -> str:
    if question.held_back:
        tag = signed(tag_of(question.held_back, question.system))
        return (
            f"A whole deck adds up to 0, and the {card_name(question.held_back)} "
            f"that was held back counts {tag}."
        )
    change = signed(question.answer - question.count_before)
    return f"It stood at {signed(question.count_before)}, and these cards add {change}."


def _tray_working(question: TrayQuestion) -> str:
    in_tray = question.decks - question.answer
    return f"The tray holds {question.discards} cards, or about {decks_phrase(in_tray)}."


def _division(question: TrueCountQuestion) -> str:
    division = f"{signed(question.running_count)} ÷ {mixed(question.decks_left)}"
    if question.quotient == question.answer:
        return f"{division} is exactly {signed(question.answer)}."
    quotient = round(question.quotient, 2)
    about = "" if quotient == question.quotient else "about "
    working = f"{division} is {about}{signed(quotient)}, which rounds down to "
    working += f"{signed(question.answer)}."
    if question.quotient < 0:
        working += " Down is away from 0."
    return working
