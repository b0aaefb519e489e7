from collections.abc import Sequence
from typing import Any

from django.urls import reverse
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import action
from rest_framework.permissions import IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response

from games.engine.moves import Action, Move
from games.models import Casino, Table
from games.pagination import TablePages
from games.selectors.entry import is_browser_removed
from games.selectors.lobby import listed_or_own
from games.selectors.public.table import TableView
from games.services.table import hosting, play, seating

from . import commands, replies
from .base import ViewSet
from .forms import BrowsableForm
from .openapi import examples
from .openapi.schema import table_command
from .serializing import serialize


class TableViewSet(ViewSet):
    """Open a table, bet, then act until the phase is `betting` again.

    `you.legal` is what you may do now. Amounts are cents. Whoever knows a table's id may watch it.
    """

    title = "Tables"
    permission_classes = (IsAuthenticatedOrReadOnly,)
    pagination_class = TablePages
    lookup_url_kwarg = "id"

    @extend_schema(responses=replies.Table(many=True), operation_id="tables_list")
    def list(self, request: Request) -> Response:
        """The listed tables and your own, newest first."""
        rows = self.paginate_queryset(listed_or_own(self.viewer)) or []
        return self.paginated_reply(replies.Table, [self._read(row.pk) for row in rows])

    @extend_schema(
        request=commands.NewTable, responses={201: replies.Table}, examples=[examples.NEW_TABLE]
    )
    def create(self, request: Request) -> Response:
        """Opens a table, with you in seat 1."""
        table = seating.open_table(self.player, **self.validated_input(commands.NewTable))
        return self.reply(replies.Table, self._read(table.pk), 201)

    @extend_schema(responses=replies.Table, examples=[examples.TABLE])
    def retrieve(self, request: Request, id: str) -> Response:
        """The table now. `you` is null for a watcher."""
        return self.reply(replies.Table, self._read(id))

    @table_command(commands.Bet, examples.BET)
    @action(["POST"], detail=True)
    def bet(self, request: Request, id: str) -> Response:
        """Places a bet, and deals if everyone seated has one."""
        body = self.validated_input(commands.Bet)
        options = {
            "client_seed": body["client_seed"] or "",
            "step": body["step"],
            "bot": self.is_bot,
        }
        played = play.bet(id, self.player, body["amount"], **options)
        return self.reply(replies.Table, played.view())

    @table_command(commands.Act, examples.HIT, examples.INSURE)
    @action(["POST"], detail=True)
    def act(self, request: Request, id: str) -> Response:
        """Takes one of the actions in `you.legal`."""
        body = self.validated_input(commands.Act)
        move = Move(Action(body["action"]), body["amount"])
        played = play.act(id, self.player, move, step=body["step"], bot=self.is_bot)
        return self.reply(replies.Table, played.view())

    @table_command(None)
    @action(["POST"], detail=True)
    def retire(self, request: Request, id: str) -> Response:
        """Retires the shoe, which shows its seed. For a player alone at a table, between rounds."""
        return self.reply(replies.Table, play.retire_shoe(id, self.player))

    @table_command(None)
    @action(["POST"], detail=True)
    def join(self, request: Request, id: str) -> Response:
        """Takes a free seat, or a computer's. You play from the next round."""
        browser_removed = is_browser_removed(id, request.COOKIES)
        table = seating.join(id, self.player, browser_removed=browser_removed)
        return self.reply(replies.Table, table)

    @table_command(None)
    @action(["POST"], detail=True)
    def leave(self, request: Request, id: str) -> Response:
        """Gives up your seat. Dealt hands stand and are paid; an undealt bet is returned."""
        return self.reply(replies.Table, seating.leave(id, self.player))

    @table_command(commands.AddComputer)
    @action(["POST"], detail=True, url_path="add-computer")
    def add_computer(self, request: Request, id: str) -> Response:
        """Seats a computer player. For the host, between rounds."""
        seat = self.validated_input(commands.AddComputer)["seat"]
        return self.reply(replies.Table, hosting.add_computer(id, self.player, seat).view())

    @table_command(commands.RemoveComputer)
    @action(["POST"], detail=True, url_path="remove-computer")
    def remove_computer(self, request: Request, id: str) -> Response:
        """Frees that seat if a computer has it. For the host, between rounds."""
        seat = self.validated_input(commands.RemoveComputer)["seat"]
        return self.reply(replies.Table, hosting.remove_computer(id, self.player, seat).view())

    @table_command(commands.RemovePlayer)
    @action(["POST"], detail=True)
    def remove(self, request: Request, id: str) -> Response:
        """Removes a person for good, settled as if they had left. For the host."""
        key = self.validated_input(commands.RemovePlayer)["key"]
        return self.reply(replies.Table, hosting.remove_player(id, self.player, key).view())

    @table_command(commands.Entry)
    @action(["POST"], detail=True)
    def entry(self, request: Request, id: str) -> Response:
        """Locks the table, opens it, or keeps it to registered players. For the host."""
        entry = self.validated_input(commands.Entry)["entry"]
        return self.reply(replies.Table, hosting.set_entry(id, self.player, entry).view())

    def _read(self, table_id: str) -> TableView:
        return play.current_table(table_id, self.viewer)

    def handle_exception(self, exc: Exception) -> Response:
        response = super().handle_exception(exc)
        if response.status_code == 409:
            table = self._read(self.kwargs["id"])
            response.data["table"] = serialize(replies.Table, table, self.request)
        return response

    def browsable_forms(self, data: Any) -> Sequence[BrowsableForm]:
        if self.viewer is None:
            return []
        table_id = self.kwargs.get("id") or data.get("id")
        if table_id is None:
            initial = {"casino": [casino.slug for casino in Casino.objects.all()], "seats": 1}
            return [BrowsableForm("Open a table", self.request.path, commands.NewTable, initial)]
        try:
            return _forms_for(self._read(table_id))
        except Table.DoesNotExist:
            return []


def _forms_for(table: TableView) -> list[BrowsableForm]:
    def form(title: str, name: str, body: Any = None, **initial: Any) -> BrowsableForm:
        return BrowsableForm(title, reverse(f"api:table-{name}", args=[table.id]), body, initial)

    you = table.you
    if you is None:
        return [form("Join", "join")] if table.has_room else []
    forms = []
    if "bet" in you.legal:
        forms.append(form("Bet", "bet", commands.Bet, amount=table.limits.min_bet, step=you.step))
    elif you.legal:
        insurance = you.max_insurance or ""
        forms.append(
            form("Act", "act", commands.Act, action=you.legal, amount=insurance, step=you.step)
        )
    if you.may_retire:
        forms.append(form("Retire the shoe", "retire"))
    if you.is_host and table.shared:
        forms += [
            form("Add a computer", "add-computer", commands.AddComputer),
            form("Remove a computer", "remove-computer", commands.RemoveComputer),
            form("Remove a player", "remove", commands.RemovePlayer),
            form("Set who may sit down", "entry", commands.Entry, entry=Table.Entry.values),
        ]
    return [*forms, form("Leave", "leave")]
