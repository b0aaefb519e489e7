"""The strategy chart, shaded by what a player's mistakes cost in each cell."""

import math
from typing import NamedTuple

from django.urls import reverse
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from games.models import Casino
from games.strategy.chart import CELLS, SECTIONS, UP_CARDS, Cell, rank_label, rows_in

SHADES = 4
WORST_SHOWN = 3


class CostlyCell(NamedTuple):
    name: str
    url: str
    mistakes: int
    cost: float


class HeatMap(NamedTuple):
    columns: list[str]
    sections: dict[str, list[tuple[str, SafeString]]]
    worst: list[CostlyCell]


def heat_map(heat: dict[str, tuple[int, float]], casino: Casino | None) -> HeatMap:
    query = f"?casino={casino.slug}&cell=" if casino else "?cell="
    drill_url = reverse("drill", args=["cell"]) + query
    highest = max(cost for _, cost in heat.values())

    # The markup is built here, because a template takes several times as long over 360 cells.
    def square(cell: Cell) -> tuple[str, int, str, str, int | str]:
        count, cost = heat.get(cell.key, (0, 0))
        shade = math.ceil(SHADES * math.sqrt(cost / highest))
        summary = f"{count} wrong, costing {cost:.2f} bets" if count else "no mistakes"
        return drill_url + cell.key, shade, cell.name, summary, count or ""

    link = '<td><a href="{0}" class="heat--{1}" title="{2}: {3}" aria-label="{2}: {3}">{4}</a></td>'
    sections = {
        title: [
            (row.label, format_html_join("", link, map(square, row.cells))) for row in rows_in(kind)
        ]
        for kind, title in SECTIONS.items()
    }
    worst = sorted(heat, key=lambda key: -heat[key][1])[:WORST_SHOWN]
    costly_cells = [CostlyCell(CELLS[key].name, drill_url + key, *heat[key]) for key in worst]
    return HeatMap([rank_label(up) for up in UP_CARDS], sections, costly_cells)
