"""The list of rounds, which finds an outcome in the hands' indexes and not round by round."""

from typing import Any

from django.contrib.admin.utils import build_q_object_from_lookup_parameters
from django.contrib.admin.views.main import ChangeList
from django.db.models import QuerySet
from django.http import HttpRequest

from games.models import Hand
from games.selectors.history import Listing, listing
from games.selectors.sealed import is_round_sealed

from .parts.filters import IN_PLAY, hands_asked_for
from .parts.scale import DateHierarchyQuerySet
from .parts.search import find_by_id


class RoundList(ChangeList):
    def get_results(self, request: HttpRequest) -> None:
        hands = self._matching_hands(request)
        if hands is None:
            super().get_results(request)
            return
        # The count, the page and the date hierarchy are all read from this.
        self.queryset = (
            DateHierarchyQuerySet(Hand, hands.query).values("dealt_at", "round").distinct()
        )
        super().get_results(request)
        ids = [row["round"] for row in self.result_list]
        rounds = self.root_queryset.in_bulk(ids)
        self.result_list = [rounds[each] for each in ids]

    def every_round(self, request: HttpRequest) -> Listing:
        """The rounds on all of the list's pages."""
        hands = self._matching_hands(request)
        if hands is not None:
            return listing(hands, "dealt_at", "round", "round").distinct()
        rounds = self.get_queryset(request).prefetch_related(None)
        # One player's rounds come in order from the index of their bets.
        by_bets = "-bets__played_at" in rounds.query.order_by
        return listing(rounds, "bets__played_at" if by_bets else "dealt_at", "pk", "pk")

    def _matching_hands(self, request: HttpRequest) -> QuerySet[Hand] | None:
        """The hands that have the outcome, in order. None if they alone do not decide the list."""
        outcome = request.GET.get("outcome")
        order = self.get_ordering(request, self.root_queryset)[0]
        if not outcome or outcome == IN_PLAY or order not in ("dealt_at", "-dealt_at"):
            return None
        if self.params.keys() & {"shoe", "table", "table__match"}:
            return None
        if self.query.strip() and (request.GET.get("player", "").strip() or find_by_id(self.query)):
            return None
        filters: Any = self.get_filters(request)
        specs = filters[0]
        date_lookups = filters[2]
        hands = hands_asked_for(request, outcome).filter(~is_round_sealed("round"))
        hands = hands.filter(build_q_object_from_lookup_parameters(date_lookups))
        for spec in specs:
            if getattr(spec, "field_path", None) == "casino":
                hands = spec.queryset(request, hands)
        # Both columns run the same way, as in the index, or PostgreSQL would sort every hand.
        return hands.order_by(order, order.replace("dealt_at", "round_id"))
