"""Who a request counts against. Credentials that open nothing count as none."""

import time
from collections import OrderedDict
from functools import partial
from typing import NamedTuple

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.db import Error, connection
from django.http import parse_cookie

from games.live.sockets import Message, header
from games.models import Token
from games.models.ids import digest
from games.selectors.sign_ins import session_key_in
from games.services.errors import Throttled

from .bounds import Caller
from .costs import LOOK_UPS
from .lanes import Lane

MOST_KNOWN = 20_000
KNOWN_FOR_SECONDS = 600
LONGEST_SECRET = 100


class Credentials(NamedTuple):
    token: str
    session_key: str


class Owner(NamedTuple):
    player: int
    known_until: float


class Callers:
    """For counting only: Django still checks the credentials of every request."""

    def __init__(self) -> None:
        self._owners: OrderedDict[Credentials, Owner] = OrderedDict()
        self._lane = Lane(LOOK_UPS)

    async def identify(self, scope: Message) -> Caller:
        address = address_of(scope)
        credentials = _credentials_in(scope)
        if not any(credentials):
            return address
        owner = self._owners.get(credentials)
        if owner is None or owner.known_until < time.monotonic():
            try:
                with self._lane.place_for(address):
                    player = await self._lane.run(address, partial(_player_with, credentials))
            except (Throttled, Error):
                return owner.player if owner else address
            if player is None:
                self._owners.pop(credentials, None)
                return address  # Not kept, or made-up credentials could push out the players'.
            owner = self._remember(credentials, player)
        return owner.player

    def _remember(self, credentials: Credentials, player: int) -> Owner:
        owner = Owner(player, time.monotonic() + KNOWN_FOR_SECONDS)
        self._owners[credentials] = owner
        self._owners.move_to_end(credentials)
        if len(self._owners) > MOST_KNOWN:
            self._owners.popitem(last=False)
        return owner


def address_of(scope: Message) -> str:
    return str(scope["client"][0]) if scope.get("client") else ""


def _credentials_in(scope: Message) -> Credentials:
    scheme, _, token = header(scope, b"authorization").partition(" ")
    if scheme.lower() == "token":
        return Credentials(token.strip()[:LONGEST_SECRET], "")
    session_key = session_key_in(parse_cookie(header(scope, b"cookie"))) or ""
    return Credentials("", session_key[:LONGEST_SECRET])


def _player_with(credentials: Credentials) -> int | None:
    try:
        if credentials.token:
            tokens = Token.objects.filter(digest=digest(credentials.token))
            return tokens.values_list("player", flat=True).first()
        player = SessionStore(credentials.session_key).get(SESSION_KEY)
        return int(player) if player else None
    except Error:
        connection.close()  # The next look-up opens a new one.
        raise
