"""Change the hidden cards, and no reply may change."""

import re

import pytest
from django.db import transaction

from games.live import pushes
from games.models import Player, Round, Shoe, Table
from games.services import coach
from tests.factories import TableFactory, play_round

HTML, HTMX = {"Accept": "text/html"}, {"HX-Request": "true"}


def addresses(table, round_):
    return [
        "/",
        f"/tables/{table.pk}/",
        f"/tables/{table.pk}/rules/",
        f"/tables/{table.pk}/settings/",
        "/history/",
        "/history/?outcome=lose",
        "/history/rounds.csv",
        "/history/rounds.jsonl",
        f"/rounds/{round_.pk}/",
        f"/rounds/{round_.pk}/?step=5",
        f"/tables/{table.pk}/fairness/",
        f"/shoes/{round_.shoe_id}/",
        "/review/",
        "/stats/",
        "/learn/drills/mistakes/",
        "/api/stats/",
        "/api/score",
        "/api/tables/",
        f"/api/tables/{table.pk}/",
        "/api/rounds/",
        f"/api/rounds/{round_.pk}/",
        f"/api/shoes/{round_.shoe_id}/",
        "/admin/",
        "/admin/games/round/",
        "/admin/games/round/?q=AC",
        "/admin/games/round/?cards__contains=AC",
        "/admin/games/round/?outcome=open",
        f"/admin/games/round/{round_.pk}/change/",
        f"/admin/games/shoe/{round_.shoe_id}/change/",
        f"/admin/games/table/{table.pk}/change/",
        f"/admin/games/shoe/?table={table.pk}",
        "/admin/games/ledgerentry/",
    ]


def replies(clients, table):
    seen = {}
    for who, client in enumerate(clients):
        for address in addresses(table, Round.objects.latest("dealt_at")):
            for headers in ({}, HTML, HTMX):
                seen[who, address, str(headers)] = text_of(client.get(address, headers=headers))
    seen["push"] = str(pushes.read(table.pk, [None, *Player.objects.order_by("pk")]))
    return seen


def text_of(reply):
    body = b"".join(reply.streaming_content).decode() if reply.streaming else reply.text
    masked = re.sub(r'(name="csrfmiddlewaretoken" value=|data-now=)"[\w.]+"', r"\1", body)
    return f"{reply.status_code} {masked}"


def swap_hidden_cards(stack, shown, hole, rest):
    """Leaves the cards that show, and changes the hole card and the undealt ones."""
    cards = shown.format(hole=hole)
    stack.restack(Shoe.objects.get(), f"{cards} {rest}")
    Round.objects.update(cards=cards)


@pytest.mark.parametrize(
    ("casino", "shown", "actions", "holes"),
    [
        ("classic", "2S KH 3D {hole}", "", ("5C", "AC")),
        ("classic", "2S AH 3D {hole} 4H", "hit", ("AC", "KC")),
        ("las-vegas", "2S AH 3D {hole}", "", ("AC", "KC")),
        ("las-vegas", "8S 6H 8D {hole} 2H", "split", ("AC", "KC")),
    ],
)
def test_no_reply_depends_on_a_hidden_card(
    client, as_ada, as_bob, as_staff, ada, stack, casino, shown, actions, holes
):
    stack(shown.format(hole=holes[0]) + " 2C 2D 2H")
    table = TableFactory(player=ada, casino=casino, seats=1 if casino == "classic" else 5)
    coach.choose(ada, "before", shows_count=True)
    play_round(table, ada, actions)
    clients = (client, as_ada, as_bob, as_staff)
    before = replies(clients, table)
    swap_hidden_cards(stack, shown, holes[1], "QS JS 9C")
    assert replies(clients, table) == before

    secrets = (Shoe.objects.get().server_seed, Table.objects.get().next_seed)
    assert not any(secret in reply for secret in secrets for reply in before.values())


def test_no_reply_to_a_move_depends_on_a_hidden_card(as_ada, ada, classic, stack):
    stack("2S KH 3D 5C")
    form = {"action": "hit", "step": play_round(classic, ada).you.step}

    def hit(hole, rest):
        with transaction.atomic():
            swap_hidden_cards(stack, "2S KH 3D {hole}", hole, rest)
            reply = text_of(as_ada.post(f"/tables/{classic.pk}/act/", form, headers=HTMX))
            transaction.set_rollback(True)
        return reply

    assert hit("5C", "4H 9S") == hit("AC", "4H 2C")
    assert hit("5C", "4H 9S") != hit("5C", "4D 9S")
