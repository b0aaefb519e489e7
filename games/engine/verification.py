"""Checks a retired shoe against its own seeds, and against what a player noted before the bet."""

import re
from dataclasses import dataclass
from typing import IO, Any

from . import shuffle
from .cards import Cards, parse_cards
from .errors import Invalid, Refusal, quoted
from .record_files import BYTE_ORDER_MARK, decode_json
from .rules import Rules

MAX_FILE_CHARACTERS = 1_000_000
_HEX_DIGITS = re.compile(r"[0-9a-f]{64}")


class Mismatch(Refusal):
    """Well formed, but not what was promised."""

    code = "mismatch"


@dataclass(frozen=True, slots=True)
class RetiredShoe:
    decks: int
    commitment: str
    client_seed: str
    server_seed: bytes
    dealt: Cards


def read_shoe(file: IO[str]) -> RetiredShoe:
    text = file.read(MAX_FILE_CHARACTERS + 1).removeprefix(BYTE_ORDER_MARK)
    if len(text) >= MAX_FILE_CHARACTERS:
        raise Invalid("The file is too large to be a shoe.")
    if not text.strip():
        raise Invalid("The file is empty.")
    return parse_shoe(decode_json(text))


def parse_shoe(shoe: object) -> RetiredShoe:
    if not isinstance(shoe, dict):
        raise Invalid("A shoe is one JSON object, as /api/shoes/ID/ gives it.")
    if "error" in shoe and "version" not in shoe:
        raise Invalid(f"This is an error from the site, not a shoe: {quoted(shoe['error'])}.")
    version = _field(shoe, "version")
    if type(version) is not int:
        raise Invalid(f'"version" must be a whole number, not {quoted(version)}.')
    if version != shuffle.VERSION:
        raise Invalid(
            f"The shuffle's version is {quoted(version)}; this program knows {shuffle.VERSION}."
        )
    if _field(shoe, "server_seed") is None:
        raise Invalid(
            "The server seed is still secret. Download the shoe again once it is retired."
        )
    return RetiredShoe(
        decks=Rules(decks=_field(shoe, "decks")).decks,
        commitment=_hex(_field(shoe, "commitment"), '"commitment"'),
        client_seed=_client_seed(_field(shoe, "client_seed")),
        server_seed=bytes.fromhex(_hex(shoe["server_seed"], '"server_seed"')),
        dealt=_cards(_field(shoe, "dealt")),
    )


def verify(
    shoe: RetiredShoe, commitment: str | None = None, client_seed: str | None = None
) -> list[str]:
    """A sentence for each thing that was or was not checked. Raises at the first that fails."""
    return [
        _check_server_seed(shoe),
        _check_cards(shoe),
        _check_noted_commitment(shoe, commitment),
        _check_noted_seed(shoe, client_seed),
    ]


def _check_server_seed(shoe: RetiredShoe) -> str:
    if (digest := shuffle.commitment(shoe.server_seed)) != shoe.commitment:
        raise Mismatch(
            f"The server seed does not match the commitment: its SHA-256 is {digest}, "
            f"but the commitment is {shoe.commitment}."
        )
    return f"Checked: the server seed's SHA-256 is the commitment, {shoe.commitment}."


def _check_cards(shoe: RetiredShoe) -> str:
    order = shuffle.shuffled(shoe.server_seed, shoe.decks, shoe.client_seed)
    for position, (dealt, due) in enumerate(zip(shoe.dealt, order, strict=False), start=1):
        if dealt != due:
            raise Mismatch(f"Card {position} differs: dealt {dealt}, but the shuffle has {due}.")
    if len(shoe.dealt) > len(order):
        raise Mismatch(f"{len(shoe.dealt)} cards were dealt, but the shoe holds {len(order)}.")
    if not shoe.dealt:
        return "Not checked: the cards, because the file lists none as dealt."
    return (
        f"Checked: the cards dealt are the first {len(shoe.dealt)} of the shuffle's {len(order)}."
    )


def _check_noted_commitment(shoe: RetiredShoe, noted: str | None) -> str:
    if noted is None:
        return "Not checked: that this commitment was shown before the bet. Give --commitment."
    if (noted := _hex(noted, "The commitment that you noted")) != shoe.commitment:
        raise Mismatch(
            f"The commitment differs: you noted {noted}, but the shoe has {shoe.commitment}."
        )
    return "Checked: the commitment is the one that you noted."


def _check_noted_seed(shoe: RetiredShoe, noted: str | None) -> str:
    if noted is None:
        return "Not checked: that your client seed went into the shuffle. Give --client-seed."
    if noted not in (shoe.client_seed, *shoe.client_seed.split(",")):
        raise Mismatch(
            f"Your client seed {noted!r} did not go into the shuffle, which used "
            f"{shoe.client_seed!r}. Only the bets of a shoe's first round give it their seeds."
        )
    if not noted:
        return "Checked: a client seed was empty, like yours, so you had no say in the order."
    return f"Checked: your client seed {noted!r} went into the shuffle."


def _field(shoe: dict[str, Any], name: str) -> Any:
    if name not in shoe:
        raise Invalid(f'The shoe has no "{name}".')
    return shoe[name]


def _hex(value: object, name: str) -> str:
    if isinstance(value, str) and _HEX_DIGITS.fullmatch(digits := value.strip().lower()):
        return digits
    raise Invalid(f"{name} must be 64 hexadecimal digits, not {quoted(value)}.")


def _client_seed(value: object) -> str:
    if isinstance(value, str) and all(map(shuffle.CLIENT_SEED.fullmatch, value.split(","))):
        return value
    raise Invalid(
        '"client_seed" must be seeds of up to 64 letters, digits, underscores or hyphens, '
        f"joined by commas, not {quoted(value)}."
    )


def _cards(value: object) -> Cards:
    if isinstance(value, list) and all(isinstance(code, str) for code in value):
        value = " ".join(value)
    if not isinstance(value, str):
        raise Invalid(f'"dealt" must be cards, such as "TS AH 9D 7C", not {quoted(value)}.')
    return parse_cards(value)
