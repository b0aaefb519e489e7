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
from games.selectors.lobby import TablePages, listed_or_own
from games.selectors.public_table import TableView
from games.services import flow, play, seating

from . import commands, examples, replies
from .base import ViewSet
from .forms import Form
from .schema import at_table
from .shapes import dump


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
        return self.page(replies.Table, [self._read(row.pk) for row in rows])

    @extend_schema(
        request=commands.NewTable, responses={201: replies.Table}, examples=[examples.NEW_TABLE]
    )
    def create(self, request: Request) -> Response:
        """Opens a table, with you in seat 1."""
        table = seating.open_table(self.player, **self.parse(commands.NewTable))
        return self.reply(replies.Table, self._read(table.pk), 201)

    @extend_schema(responses=replies.Table, examples=[examples.TABLE])
    def retrieve(self, request: Request, id: str) -> Response:
        """The table now. `you` is null for a watcher."""
        return self.reply(replies.Table, self._read(id))

    @at_table(commands.Bet, examples.BET)
    @action(["POST"], detail=True)
    def bet(self, request: Request, id: str) -> Response:
        """Places a bet, and deals if everyone seated has one."""
        body = self.parse(commands.Bet)
        options = {
            "client_seed": body["client_seed"] or "",
            "step": body["step"],
            "bot": self.is_bot,
        }
        played = play.bet(id, self.player, body["amount"], **options)
        return self.reply(replies.Table, played.view())

    @at_table(commands.Act, examples.HIT, examples.INSURE)
    @action(["POST"], detail=True)
    def act(self, request: Request, id: str) -> Response:
        """Takes one of the actions in `you.legal`."""
        body = self.parse(commands.Act)
        move = Move(Action(body["action"]), body["amount"])
        played = play.act(id, self.player, move, step=body["step"], bot=self.is_bot)
        return self.reply(replies.Table, played.view())

    @at_table(None)
    @action(["POST"], detail=True)
    def retire(self, request: Request, id: str) -> Response:
        """Retires the shoe, which shows its seed. For a player alone at a table, between rounds."""
        return self.reply(replies.Table, play.retire_shoe(id, self.player))

    @at_table(None)
    @action(["POST"], detail=True)
    def join(self, request: Request, id: str) -> Response:
        """Takes a free seat. You play from the next round."""
        return self.reply(replies.Table, seating.join(id, self.player))

    @at_table(None)
    @action(["POST"], detail=True)
    def leave(self, request: Request, id: str) -> Response:
        """Gives up your seat. Dealt hands stand and are paid; an undealt bet is returned."""
        return self.reply(replies.Table, seating.leave(id, self.player))

    @property
    def is_bot(self) -> bool:
        return self.request.auth is not None

    def _read(self, table_id: str) -> TableView:
        return flow.current_table(table_id, self.viewer)

    def handle_exception(self, exc: Exception) -> Response:
        response = super().handle_exception(exc)
        if response.status_code == 409:
            response.data["table"] = dump(
                replies.Table, self._read(self.kwargs["id"]), self.request
            )
        return response

    def forms(self, data: Any) -> Sequence[Form]:
        if self.viewer is None:
            return []
        if (table_id := self.kwargs.get("id") or data.get("id")) is None:
            initial = {"casino": [casino.slug for casino in Casino.objects.all()], "seats": 1}
            return [Form("Open a table", self.request.path, commands.NewTable, initial)]
        try:
            return _commands_at(self._read(table_id))
        except Table.DoesNotExist:
            return []


def _commands_at(table: TableView) -> list[Form]:
    def form(title: str, name: str, body: Any = None, **initial: Any) -> Form:
        return Form(title, reverse(f"api:table-{name}", args=[table.id]), body, initial)

    if (you := table.you) is None:
        return [form("Join", "join")] if table.has_room else []
    forms = []
    if "bet" in you.legal:
        forms.append(form("Bet", "bet", commands.Bet, amount=table.casino.min_bet, step=you.step))
    elif you.legal:
        most = you.max_insurance or ""
        forms.append(form("Act", "act", commands.Act, action=you.legal, amount=most, step=you.step))
    if you.may_retire:
        forms.append(form("Retire the shoe", "retire"))
    return [*forms, form("Leave", "leave")]
