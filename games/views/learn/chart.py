from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from games.engine.moves import Action
from games.models import Casino
from games.selectors.books import book_for
from games.strategy.book import Book
from games.strategy.chart import CELLS, SECTIONS, UP_CARDS, Cell, rank_label, rows_in
from games.templatetags.coaching import LABELS, edge_in_words

from .bars import KEYS
from .questions import cell_bars


class Entry(NamedTuple):
    key: str
    code: str
    play: Action
    words: str


@require_safe
@vary_on_headers("HX-Request")
def chart(request: HttpRequest, slug: str) -> HttpResponse:
    casino = get_object_or_404(Casino, slug=slug)
    book, key = book_for(casino.house_rules), request.GET.get("cell", "")
    context: dict[str, Any] = {"casino": casino}
    if key in book.values:
        cell = CELLS[key]
        context |= {"cell": cell, "entry": _entry(book, cell), "bars": cell_bars(casino, cell)}
    if "HX-Request" in request.headers:
        return render(request, "learn/cell.html", context)
    entries = {key: _entry(book, CELLS[key]) for key in book.values}
    context |= {
        "casinos": Casino.objects.all(),
        "edge": edge_in_words(casino.house_rules),
        "columns": [rank_label(up) for up in UP_CARDS],
        "sections": _sections(entries),
        "legend": _legend(entries),
    }
    return render(request, "learn/chart.html", context)


def _entry(book: Book, cell: Cell) -> Entry:
    play = book.play_in(cell)
    if play not in (Action.DOUBLE, Action.SURRENDER):
        return Entry(cell.key, KEYS[play], play, LABELS[play])
    otherwise = book.play_in(cell, barred=[Action.DOUBLE, Action.SURRENDER])
    words = f"{LABELS[play]} if you can, or else {LABELS[otherwise].lower()}"
    return Entry(cell.key, KEYS[play] + KEYS[otherwise].lower(), play, words)


def _sections(entries: dict[str, Entry]) -> dict[str, list[tuple[str, list[Entry]]]]:
    return {
        title: [(row.label, [entries[cell.key] for cell in row.cells]) for row in rows_in(kind)]
        for kind, title in SECTIONS.items()
        if rows_in(kind)[0].cells[0].key in entries
    }


def _legend(entries: dict[str, Entry]) -> list[Entry]:
    used = {entry.code: entry for entry in entries.values()}
    return sorted(used.values(), key=lambda entry: (list(KEYS).index(entry.play), entry.code))
