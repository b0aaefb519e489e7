"""Values, grades and edges in words."""

from games.engine.money import DOLLAR, format_money
from games.engine.moves import Action
from games.engine.rules import Rules
from games.selectors.coach.books import book_for
from games.strategy.grades import Grade, Verdict

LABELS: dict[str, str] = {action: action.title() for action in Action} | {Action.STAND: "Stay"}


def label(action: str) -> str:
    return LABELS[action]


def worth(value: float, stake: int) -> str:
    """A play's expected value in dollars or, where nothing is staked, in bets."""
    if stake:
        # Cents are always shown, so that a column of values lines up.
        cents = round(value * stake)
        return format_money(cents, signed=True) + ("" if cents % DOLLAR else ".00")
    return f"{value:+.3f} bets".replace("-", "−")


def cost(grade: Grade, stake: int) -> str:
    if not stake:
        return f"{grade.cost:.3f} bets" if grade.cost >= 0.001 else "under 0.001 bets"
    cents = round(grade.cost * stake)
    return format_money(cents) if cents else "under a cent"


def better(grade: Grade) -> str:
    """The play that should have been made. A mistake with the best action is part insurance."""
    return "Insuring in full" if grade.best is grade.chosen else LABELS[grade.best]


def verdict(grade: Grade, stake: int) -> str:
    if grade.verdict is Verdict.BEST:
        return f"{LABELS[grade.chosen]} was the best play."
    if grade.verdict is Verdict.BOOK:
        return f"By the book. This shoe favoured {LABELS[grade.best]}."
    about = "about " if grade.approximate and Action.SPLIT in (grade.best, grade.chosen) else ""
    return f"Mistake: cost {about}{cost(grade, stake)}. {better(grade)} was better."


def edge_in_words(rules: Rules) -> str:
    edge = book_for(rules).edge
    return f"{'Player' if edge > 0 else 'House'} edge {abs(edge):.2%}"
