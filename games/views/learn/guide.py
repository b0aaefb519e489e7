from collections import defaultdict

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.models import Casino
from games.selectors.books import book_for
from games.strategy.position import ACE, unseen_after
from games.strategy.thumbs import THUMBS, Thumb
from games.strategy.values import insurance_value
from games.templatetags.coaching import LABELS, edge_in_words

from .casinos import chosen_casino
from .drills import DRILLS


@require_safe
def learn(request: HttpRequest) -> HttpResponse:
    charts = [(casino, edge_in_words(casino.house_rules)) for casino in Casino.objects.all()]
    return render(request, "learn/learn.html", {"charts": charts, "drills": DRILLS})


@require_safe
def basics(request: HttpRequest) -> HttpResponse:
    casinos, usual = list(Casino.objects.all()), chosen_casino(request)
    insurance = insurance_value(unseen_after(usual.house_rules.decks, [ACE]))
    context = {
        "thumbs": [(thumb, _exceptions(thumb, casinos)) for thumb in THUMBS],
        "casino": usual,
        "insurance_loss": f"{-insurance:.1%}",
    }
    return render(request, "learn/basics.html", context)


def _exceptions(thumb: Thumb, casinos: list[Casino]) -> list[tuple[str, list[str]]]:
    """Each departure from the rule, and the casinos whose charts make it."""
    where = defaultdict(list)
    for casino in casinos:
        for cell, play in thumb.exceptions(book_for(casino.house_rules)):
            where[f"{cell.name.lower()}: {LABELS[play].lower()}"].append(casino.name)
    return list(where.items())
