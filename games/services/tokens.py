import secrets

from games.engine.errors import Invalid
from games.models import Player, Token
from games.models.ids import digest

from .players import create_guest
from .transactions import writing

MAX_TOKENS = 20
TOKEN_BYTES = 24


def token_from(secret: bytes) -> str:
    return secret[:TOKEN_BYTES].hex()


def make_token(player: Player, name: str, secret: bytes | None = None) -> str:
    """Returns the token itself, which is not stored."""
    token = token_from(secret or secrets.token_bytes(TOKEN_BYTES))
    with writing():
        if player.tokens.count() >= MAX_TOKENS:
            raise Invalid(f"You have {MAX_TOKENS} tokens. Revoke one first.")
        if player.tokens.filter(name=name).exists():
            raise Invalid("You already have a token of that name.")
        Token.objects.create(player=player, name=name, digest=digest(token))
    return token


def revoke(player: Player, token_id: int) -> None:
    with writing():
        player.tokens.filter(pk=token_id).delete()


def create_guest_with_token() -> tuple[Player, str]:
    with writing():
        guest = create_guest()
        return guest, make_token(guest, "First token")
