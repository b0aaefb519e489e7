"""The course's steps in words, and the one that Continue leads to."""

from typing import NamedTuple

from django.template.defaultfilters import pluralize
from django.urls import reverse

from games.selectors.course.progress import Progress
from games.strategy.course.exam import HANDS, PASS_MARK

REVIEW = "review"


class Lesson(NamedTuple):
    title: str
    about: str
    lede: str


LESSONS = {
    "hard": Lesson(
        "Hard totals",
        "The hands you are dealt most.",
        "A hand is hard unless an ace in it counts 11. Look at the dealer’s card first: "
        "2 to 6 is weak, and 7 to ace is strong.",
    ),
    "soft": Lesson(
        "Soft totals",
        "When an ace counts 11.",
        "A hand is soft while an ace in it counts 11: an ace and a 6 is soft 17. "
        "If the next card would bust it, the ace counts 1 instead.",
    ),
    "pairs": Lesson(
        "Pairs",
        "Split them, or play the total?",
        "For a second bet, two cards of one value can be split into two hands. "
        "A pair that you do not split plays as its total.",
    ),
    "surrender": Lesson(
        "Surrender",
        "When half a bet is the best you can do.",
        "On your first two cards you may give up the hand, and keep half of your bet. "
        "Only the very worst hands are worth it.",
    ),
    "mix": Lesson(
        "The mix",
        "Every kind of hand, in no order.",
        "At a table nobody tells you what kind of hand is coming. "
        "The hands that you have not met or have missed come first.",
    ),
}


class Link(NamedTuple):
    label: str
    url: str


class Step(NamedTuple):
    title: str
    about: str
    url: str
    percent: int
    is_next: bool

    @property
    def is_done(self) -> bool:
        return self.percent == 100


def percent_done(share: float) -> int:
    """Rounded down, so that it is 100 only at the end."""
    return int(100 * share)


def steps_of(progress: Progress) -> list[Step]:
    first_hand = Step(
        "Your first hand",
        "The goal, the cards and the signals.",
        reverse("first_hand"),
        percent=100 if progress.course.played_first_hand else 0,
        is_next=not progress.has_begun,
    )
    is_studying = progress.has_begun and not progress.open_exam and not progress.is_ready
    lessons = [
        Step(
            LESSONS[lesson].title,
            LESSONS[lesson].about,
            reverse("lesson", args=[lesson]),
            percent_done(done),
            is_next=is_studying and lesson == progress.next_lesson,
        )
        for lesson, done in progress.lessons.items()
    ]
    return [first_hand, *lessons, _exam_step(progress)]


def _exam_step(progress: Progress) -> Step:
    about = f"{HANDS} hands. {PASS_MARK} right is a pass."
    percent = 0
    if progress.open_exam:
        percent = percent_done(len(progress.open_exam.answers) / HANDS)
        about = f"Under way: hand {len(progress.open_exam.answers) + 1} is next."
    elif progress.last_exam and progress.has_chart_of(progress.last_exam):
        percent = 100 if progress.is_ready else 0
        about = f"Last time, {progress.last_exam.right} of {HANDS} were right."
    is_next = bool(progress.open_exam) or not (progress.next_lesson or progress.is_ready)
    return Step("The exam", about, reverse("exam"), percent, is_next)


def onward(progress: Progress | None) -> Link:
    """What is due comes before anything new."""
    if progress is None or not (progress.has_begun or progress.due):
        return Link("Play your first hand", reverse("first_hand"))
    if progress.open_exam:
        return Link("Finish the exam", reverse("exam"))
    if progress.due:
        return Link(f"Review {_hands(len(progress.due))}", reverse("lesson_hands", args=[REVIEW]))
    return next_step(progress)


def next_step(progress: Progress) -> Link:
    lesson = progress.next_lesson
    if progress.is_ready:
        return Link("Learn to count", reverse("counting"))
    if lesson is None:
        return Link("Take the exam", reverse("exam"))
    return Link(f"Learn {LESSONS[lesson].title.lower()}", reverse("lesson", args=[lesson]))


def standing(progress: Progress | None) -> str:
    """One line, for the lobby and the head of the course."""
    if progress is None or not (progress.has_begun or progress.due):
        return "From your first hand to ready for a real table."
    if progress.open_exam:
        place = "Your exam is under way."
    elif progress.is_ready:
        place = "You have passed the exam."
    elif progress.next_lesson:
        place = f"{LESSONS[progress.next_lesson].title} next."
    else:
        place = "The exam is next."
    due = len(progress.due)
    if not due:
        return f"{place} Nothing is due."
    return f"{place} {_hands(due)} {pluralize(due, 'is,are')} due for review."


def _hands(number: int) -> str:
    return f"{number} hand{pluralize(number)}"
