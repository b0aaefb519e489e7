"""Calls every route in the URLconf, so that the replies can be compared with a later crawl's.

A new route fails the crawl until its arguments can be filled in and someone gets through to it.
"""

import copy
import random
import re
from collections import defaultdict
from itertools import product
from typing import NamedTuple
from unittest.mock import patch

from django.apps import apps
from django.contrib.contenttypes.models import ContentType
from django.core.management.color import no_style
from django.db import connection, transaction
from django.utils.http import urlencode

from games.models import Decision, Entrant, Match, Round, Shoe, Table, Token
from tests.routes import all_routes

HTML = {"Accept": "text/html"}
HTMX = {"HX-Request": "true"}
POLL = HTMX | {"X-Match-Version": "running-long-ago"}
FORM_TYPE = "application/x-www-form-urlencoded"
TABLES_WITH_SECRETS = [model._meta.db_table for model in (Round, Shoe, Table, Match, Entrant)]
TIME_ALONE = re.compile(r'ORDER BY (\S+\."\w+_at") (?:ASC|DESC)(?!,)')

# By the route's name: queries to try as well as the bare address.
QUERIES = {
    "history": ["outcome=lose"],
    "round": ["step=5"],
    "review": ["table={table}"],
    "games_round_changelist": ["q=AC", "cards__contains=AC", "outcome=open"],
    "games_shoe_changelist": ["table={table}"],
    "games_table_close": ["tables={table}"],
    "games_table_unlist": ["tables={table}"],
    "autocomplete": ["app_label=games&model_name=round&field_name=table"],
}
# By the route's name: what to post. The game refuses these moves, and shows the table instead.
FORMS = {
    "act": {"action": "hit", "step": "stale"},
    "bet": {"amount": "100", "step": "stale"},
    "react": {"reaction": "nice"},
    "table-act": {"action": "hit", "step": "stale"},
    "table-bet": {"amount": 10_000, "step": "stale"},
    "table-entry": {"entry": "locked"},
    "table-remove-computer": {"seat": 2},
    "remove_computer": {"seat": 2},
    "table-list": {"casino": "las-vegas"},
    "match-list": {"format": "duplicate", "casino": "las-vegas"},
    "match_computers": {"computers": 1},
    "host_table_match": {"game": "las-vegas", "rounds": 10, "computers": 1},
    "host_duplicate_match": {"game": "las-vegas", "rounds": 10, "hours": 1},
    "advice-list": {"hand": "T 6", "up": "9"},
    "score-list": {"result": "player"},
}
# These show something else at each stage of a match, so they are called for every match there is.
MATCH_PAGES = ("match", "match_board", "match_csv")
# The admin has these routes for every model, and refuses them even to a superuser.
CLOSED = re.compile(
    r"games_\w+_delete|games_(entrant|match|player|round|shoe|table)_add|axes_\w+_add"
)


class Call(NamedTuple):
    route: str
    method: str
    visitor: str
    address: str
    headers: str

    @property
    def kind(self):
        """What it has in common with the same call about another round."""
        return self.route, self.method, self.visitor


class Reply(NamedTuple):
    status: int
    text: str
    """The status, the headers, the cookies and the body."""
    answered_by: str | None
    """The route's pattern, or None if the visitor was sent to sign in."""
    read_secrets: bool
    sorted_by_time_alone: list[str]
    """Rows of the same moment then come in any order, and PostgreSQL's does change."""


class Crawler:
    def __init__(self, visitors, round_, deck_id, match):
        """`visitors` are clients by name, among them `staff`. `round_` is the open round."""
        self.visitors = visitors
        self.round = round_
        self.deck_id = deck_id
        self.match = match

    def crawl(self, kinds=None):
        """Makes every call, or those of these kinds. The database is left as it was."""
        replies = {}
        newest_seat = self.round.table.seats.latest("pk").pk
        removals = {"table-remove": {"key": newest_seat}, "table_players": {"remove": newest_seat}}
        codes = {name: {"code": self.match.code} for name in ("match-find", "matches")}
        forms = FORMS | removals | codes
        for route in all_routes():
            visitors, header_sets = self._audience(route)
            ways = product(_methods(route), visitors, self._addresses(route), header_sets)
            for method, visitor, address, headers in ways:
                call = Call(route.pattern, method, visitor, address, str(headers))
                if kinds is None or call.kind in kinds:
                    form = forms.get(route.name, {})
                    replies[call] = send(self.visitors[visitor], method, address, form, headers)
        return replies

    def _audience(self, route):
        if route.pattern.startswith("admin/"):
            return ["staff"], [{}]
        if route.pattern.startswith("api/"):
            return self.visitors, [{}, HTML]
        return self.visitors, [{}, POLL if route.name in MATCH_PAGES else HTMX]

    def _addresses(self, route):
        known = self._arguments(route)
        missing = [name for name in route.parameters if not known.get(name)]
        assert not missing, f"The crawler cannot fill in {missing} for {route.pattern}"
        for values in product(*(known[name] for name in route.parameters)):
            address = route.address(dict(zip(route.parameters, values, strict=True)))
            yield address
            for query in QUERIES.get(route.name, []):
                yield f"{address}?{query.format(table=self.round.table_id)}"

    def _arguments(self, route):
        """The values to try for each parameter, by its name."""
        round_ = self.round
        rows = {Round: round_.pk, Shoe: round_.shoe_id, Table: round_.table_id}
        if route.pattern.startswith("admin/"):
            return _admin_arguments(route, rows)
        by_prefix = {f"api/{model.__name__.lower()}s/": key for model, key in rows.items()}
        by_prefix["api/matches/"] = self.match.pk
        every_match = Match.objects.values_list("pk", flat=True).order_by("pk")
        return {
            "id": [key for prefix, key in by_prefix.items() if route.pattern.startswith(prefix)],
            "table_id": [round_.table_id],
            "round_id": [round_.pk],
            "shoe_id": [round_.shoe_id],
            "match_id": every_match if route.name in MATCH_PAGES else [self.match.pk],
            "deck_id": [self.deck_id],
            "slug": [round_.casino.slug],
            "key": [round_.casino.slug],
            "first_key": [round_.casino.slug],
            "second_key": ["6-decks,s17"],
            "card": ["AS"],
            "name": ["AS"],
            "kind": ["hard", "mistakes"],
            "lesson": ["hard"],
            "mistake_id": Decision.objects.values_list("pk", flat=True).order_by("pk"),
            "token_id": Token.objects.values_list("pk", flat=True),
        }


def _admin_arguments(route, rows):
    model = Table
    if route.pattern.count("/") > 3 and route.name != "view_on_site":
        _, app_label, model_name, *_ = route.pattern.split("/")
        model = apps.get_model(app_label, model_name)
    newest = model.objects.order_by("-pk").values_list("pk", flat=True)[:1]
    return {
        "object_id": [rows[model]] if model in rows else newest,
        "content_type_id": [ContentType.objects.get_for_model(model).pk],
        "app_label": ["games"],
        "url": ["games/round"],
    }


def _methods(route):
    return route.declared_methods or ["GET", "POST"]


def unreached_routes(replies):
    statuses = defaultdict(lambda: defaultdict(set))
    for call, reply in replies.items():
        if reply.answered_by == call.route:
            statuses[call.route][call.method].add(reply.status)
    return [
        route.pattern for route in all_routes() if not _was_reached(route, statuses[route.pattern])
    ]


def _was_reached(route, statuses):
    """A 409 counts, because the game itself has then looked at the table and refused."""
    if route.name == "deck-pile":  # It exists only to say that piles are not supported.
        return statuses["GET"] == {404}
    if CLOSED.fullmatch(route.name or ""):
        return statuses["GET"] == {403}
    answered = {
        method
        for method, seen in statuses.items()
        if any(status < 400 or status == 409 for status in seen)
    }
    return bool(answered) and answered >= set(route.declared_methods)


def send(client, method, address, form, headers):
    """Undoes whatever the request changes, and gives it the same random numbers each time."""
    statements = []

    def note_statement(execute, sql, *rest):
        statements.append(sql)
        return execute(sql, *rest)

    if method != "GET":
        rewind_sequences()
    cookies = copy.deepcopy(client.cookies)
    body = "" if method == "GET" else urlencode(form)
    with (
        patch("random._urandom", random.Random(0).randbytes),
        connection.execute_wrapper(note_statement),
        transaction.atomic(),
    ):
        response = client.generic(method, address, body, FORM_TYPE, headers=headers)
        content = response.getvalue().decode(errors="backslashreplace")
        transaction.set_rollback(True)
    client.cookies = cookies
    is_sent_to_sign_in = "?next=" in response.get("Location", "")
    return Reply(
        status=response.status_code,
        text=f"{response.status_code} {response.headers} {response.cookies} {content}",
        answered_by=None if is_sent_to_sign_in else response.resolver_match.route,
        read_secrets=any(table in sql for sql in statements for table in TABLES_WITH_SECRETS),
        sorted_by_time_alone=[order for sql in statements for order in TIME_ALONE.findall(sql)],
    )


def rewind_sequences():
    """A rollback leaves PostgreSQL's sequences where they are, and a new row's key may be shown."""
    statements = connection.ops.sequence_reset_sql(no_style(), apps.get_models())
    if statements:
        with connection.cursor() as cursor:
            cursor.execute(" ".join(statements))
