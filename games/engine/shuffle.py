"""The shuffle, version 1. Stored shoes are recomputed from their seeds, so it never changes."""

import hashlib
import hmac
import itertools
import re
import struct
from collections.abc import Iterable, Iterator
from functools import lru_cache

from .cards import DECK, Cards
from .errors import Invalid

VERSION = 1
SEED_BYTES = 32
CLIENT_SEED = re.compile(r"[A-Za-z0-9_-]{0,64}")


def commitment(server_seed: bytes) -> str:
    return hashlib.sha256(server_seed).hexdigest()


def check_client_seed(seed: str) -> None:
    if not CLIENT_SEED.fullmatch(seed):
        raise Invalid(
            "A client seed is up to 64 letters (A to Z), digits, underscores or hyphens.",
            "client_seed",
        )


def join_client_seeds(seeds: Iterable[str]) -> str:
    return ",".join(seeds)


@lru_cache(maxsize=512)  # Every move at a table needs its shoe again.
def shuffled(server_seed: bytes, decks: int, client_seed: str) -> Cards:
    cards = list(DECK * decks)
    stream = _random_stream(server_seed, f"v{VERSION}:{decks}:{client_seed}")
    for index in range(len(cards) - 1, 0, -1):
        other = uniform_below(index + 1, stream)
        cards[index], cards[other] = cards[other], cards[index]
    return tuple(cards)


def uniform_below(bound: int, stream: Iterator[int]) -> int:
    """Skips the few highest 32-bit values, which would favour the low remainders."""
    limit = 2**32 - 2**32 % bound
    value = next(stream)
    while value >= limit:
        value = next(stream)
    return value % bound


def _random_stream(key: bytes, prefix: str) -> Iterator[int]:
    for block in itertools.count():
        digest = hmac.digest(key, f"{prefix}:{block}".encode(), "sha256")
        yield from struct.unpack(">8I", digest)
