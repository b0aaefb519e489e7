"""The one public view of a shoe: its seed once retired, and only the cards of settled rounds."""

from dataclasses import dataclass
from datetime import datetime

from games.models import Bet, Player, Round, Shoe

from .snapshot import snapshot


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
        shoe = Shoe.objects.get(pk=shoe_id)
        settled = shoe.rounds.filter(settled_at__isnull=False).order_by("start")
        yours = (
            Bet.objects.filter(table=shoe.table_id, player=viewer) if viewer else Bet.objects.none()
        )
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
            seeded_by_you=yours.filter(round__shoe=shoe, round__start=0).exists(),
        )


def recent_retired_shoes(table_id: str) -> list[Shoe]:
    retired = Shoe.objects.filter(table=table_id, retired_at__isnull=False)
    return list(retired.only("number", "shuffled_at").order_by("-number")[:5])
