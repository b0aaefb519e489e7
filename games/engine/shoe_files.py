"""Reads a retired shoe's JSON, as /api/shoes/ID/ gives it."""

import re
from dataclasses import dataclass
from typing import IO, Any

from . import shuffle
from .cards import Cards, parse_cards
from .errors import Invalid, quoted
from .record_files import decode_json
from .rules import Rules
from .spelling import whole_as_int

MAX_FILE_CHARACTERS = 1_000_000
_HEX_DIGITS = re.compile(r"[0-9a-f]{64}")
_SHOE_KEYS = {
    *("id", "page", "version", "decks", "commitment"),
    *("client_seed", "server_seed", "dealt", "rounds"),
}
_ROUND_KEYS = {"id", "url", "cards"}


@dataclass(frozen=True, slots=True)
class ListedRound:
    id: str | None
    url: str | None
    cards: Cards


@dataclass(frozen=True, slots=True)
class RetiredShoe:
    id: str | None
    page: str | None
    decks: int
    commitment: str
    client_seed: str
    server_seed: bytes
    dealt: Cards
    rounds: list[ListedRound] | None
    other_claims: list[str]
    """The names of what else the file says, which the seeds can neither prove nor disprove."""


def read_shoe(file: IO[str]) -> RetiredShoe:
    text = file.read(MAX_FILE_CHARACTERS + 1)
    if len(text) >= MAX_FILE_CHARACTERS:
        raise Invalid("The file is too large to be a shoe.")
    if not text.strip():
        raise Invalid("The file is empty.")
    return parse_shoe(decode_json(text, object_pairs_hook=_refuse_repeated_keys))


def parse_shoe(shoe: object) -> RetiredShoe:
    if not isinstance(shoe, dict):
        raise Invalid("A shoe is one JSON object, as /api/shoes/ID/ gives it.")
    if "error" in shoe and "version" not in shoe:
        raise Invalid(f"This is an error from the site, not a shoe: {quoted(shoe['error'])}.")
    _check_version(whole_as_int(_field(shoe, "version")))
    if _field(shoe, "server_seed") is None:
        raise Invalid(
            "The server seed is still secret. Download the shoe again once it is retired."
        )
    return RetiredShoe(
        id=_optional_text(shoe, "id"),
        page=_optional_text(shoe, "page"),
        decks=Rules.parse({"decks": _field(shoe, "decks")}).decks,
        commitment=parse_hex(_field(shoe, "commitment"), '"commitment"'),
        client_seed=_client_seed(_field(shoe, "client_seed")),
        server_seed=bytes.fromhex(parse_hex(shoe["server_seed"], '"server_seed"')),
        dealt=_cards(_field(shoe, "dealt"), "dealt"),
        rounds=_rounds(shoe.get("rounds")),
        other_claims=_other_claims(shoe),
    )


def parse_hex(value: object, name: str) -> str:
    digits = value.strip().lower() if isinstance(value, str) else ""
    if not _HEX_DIGITS.fullmatch(digits):
        raise Invalid(f"{name} must be 64 hexadecimal digits, not {quoted(value)}.")
    return digits


def _refuse_repeated_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Refuses a repeated key: the decoder keeps the last value, but a person may read the first."""
    values = {}
    for name, value in pairs:
        if name in values:
            raise Invalid(f"{quoted(name)} is given twice.")
        values[name] = value
    return values


def _check_version(version: object) -> None:
    if type(version) is not int:
        raise Invalid(f'"version" must be a whole number, not {quoted(version)}.')
    if version != shuffle.VERSION:
        raise Invalid(
            f"The shuffle's version is {quoted(version)}; this program knows {shuffle.VERSION}."
        )


def _rounds(rounds: object) -> list[ListedRound] | None:
    if rounds is None:
        return None
    if not isinstance(rounds, list) or not all(isinstance(each, dict) for each in rounds):
        raise Invalid(f'"rounds" must be a list of objects with "cards", not {quoted(rounds)}.')
    return [_round(number, each) for number, each in enumerate(rounds, start=1)]


def _round(number: int, round_: dict[str, Any]) -> ListedRound:
    try:
        cards = _cards(round_.get("cards"), "cards")
    except Invalid as error:
        raise Invalid(f"Round {number}: {error}") from None
    return ListedRound(_optional_text(round_, "id"), _optional_text(round_, "url"), cards)


def _other_claims(shoe: dict[str, Any]) -> list[str]:
    claims = [quoted(name) for name in _keys_with_values(shoe) if name not in _SHOE_KEYS]
    for round_ in shoe.get("rounds") or []:
        claims += [
            f"a round's {quoted(name)}"
            for name in _keys_with_values(round_)
            if name not in _ROUND_KEYS
        ]
    return sorted(set(claims))


def _keys_with_values(values: dict[str, Any]) -> list[str]:
    return [name for name, value in values.items() if value is not None]


def _field(shoe: dict[str, Any], name: str) -> Any:
    if name not in shoe:
        raise Invalid(f'The shoe has no "{name}".')
    return shoe[name]


def _optional_text(values: dict[str, Any], name: str) -> str | None:
    return None if values.get(name) is None else str(values[name])


def _client_seed(value: object) -> str:
    if isinstance(value, str) and all(map(shuffle.CLIENT_SEED.fullmatch, value.split(","))):
        return value
    raise Invalid(
        '"client_seed" must be seeds of up to 64 letters, digits, underscores or hyphens, '
        f"joined by commas, not {quoted(value)}."
    )


def _cards(value: object, name: str) -> Cards:
    if isinstance(value, list) and all(isinstance(code, str) for code in value):
        value = " ".join(value)
    if not isinstance(value, str):
        raise Invalid(f'"{name}" must be cards, such as "TS AH 9D 7C", not {quoted(value)}.')
    return parse_cards(value)
