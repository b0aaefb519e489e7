"""The one public view of a shoe: its seed once retired, and only the cards of settled rounds."""

from dataclasses import dataclass
from datetime import datetime

from games.models import Bet, Player, Round, Shoe
from games.selectors.sealed import is_hidden_from, is_sealed
from games.selectors.snapshot import snapshot


@dataclass(frozen=True)
class ShoeRound:
    id: str
    cards: str


@dataclass(frozen=True)
class ShoeView:
    id: str
    version: int
    decks: int
    commitment: str
    client_seed: str
    server_seed: str | None
    shuffled_at: datetime
    number: int
    table: str | None
    rounds: list[ShoeRound]
    follows: str | None
    """The table's last round before this shoe: what lay on the felt at the bets that seeded it."""
    seeded_by_you: bool

    @property
    def dealt(self) -> str:
        return " ".join(round_.cards for round_ in self.rounds)


def read_shoe(shoe_id: str, viewer: Player | None) -> ShoeView:
    with snapshot():
        shoe = Shoe.objects.select_related("table__match").get(pk=shoe_id)
        is_duplicate = shoe.table.match is not None and shoe.table.match.is_duplicate
        if is_duplicate and is_hidden_from(viewer, shoe.table_id):
            raise Shoe.DoesNotExist
        settled = shoe.rounds.filter(settled_at__isnull=False).order_by("start")
        bets = Bet.objects.filter(table=shoe.table_id)
        yours = bets.filter(wallet__player=viewer) if viewer else bets.none()
        seeding = yours.filter(round__shoe=shoe, round__start=0)
        before = Round.objects.filter(shoe__table=shoe.table_id, shoe__number=shoe.number - 1)
        return ShoeView(
            id=shoe.pk,
            version=shoe.version,
            decks=shoe.decks,
            commitment=shoe.commitment,
            client_seed=shoe.client_seed,
            server_seed=shoe.shown_seed,
            shuffled_at=shoe.shuffled_at,
            number=shoe.number,
            table=shoe.table_id if yours.filter(round__isnull=False).exists() else None,
            rounds=[ShoeRound(*row) for row in settled.values_list("pk", "cards")],
            follows=before.order_by("start").values_list("pk", flat=True).last(),
            seeded_by_you=not is_duplicate and seeding.exists(),
        )


def recent_retired_shoes(table_id: str, most: int = 5) -> list[Shoe]:
    retired = Shoe.objects.filter(~is_sealed("table"), table=table_id, retired_at__isnull=False)
    return list(retired.only("number", "shuffled_at").order_by("-number")[:most])
