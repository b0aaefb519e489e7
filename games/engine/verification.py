"""Checks a retired shoe against its own seeds, and against what a player noted before the bet."""

from . import shuffle
from .errors import Refusal, quoted
from .shoe_files import ListedRound, RetiredShoe, parse_hex, parse_shoe, read_shoe

__all__ = ["Mismatch", "parse_shoe", "read_shoe", "verify"]

FEWEST_CARDS_IN_A_ROUND = 4


class Mismatch(Refusal):
    """The file is well formed, but the shoe is not the one that was promised."""

    code = "mismatch"


def verify(
    shoe: RetiredShoe, commitment: str | None = None, client_seed: str | None = None
) -> list[str]:
    """A sentence for each thing that was or was not checked. Raises at the first that fails."""
    findings = [_check_server_seed(shoe), _check_cards(shoe)]
    _check_link("The shoe", shoe.id, shoe.page)
    if shoe.rounds is not None:
        _check_round_cards(shoe, shoe.rounds)
        _check_round_ids(shoe.rounds)
    if shoe.rounds:
        findings.append("Checked: the rounds hold those cards, in that order, and no others.")
    findings.append(_check_noted_commitment(shoe, commitment))
    findings.append(_check_noted_seed(shoe, client_seed))
    uncheckable = _uncheckable_claims(shoe)
    if uncheckable:
        findings.append(f"Cannot be checked offline: {', '.join(uncheckable)}.")
    return findings


def _check_server_seed(shoe: RetiredShoe) -> str:
    digest = shuffle.commitment(shoe.server_seed)
    if digest != shoe.commitment:
        raise Mismatch(
            f"The server seed does not match the commitment: its SHA-256 is {digest}, "
            f"but the commitment is {shoe.commitment}."
        )
    return f"Checked: the server seed's SHA-256 is the commitment, {shoe.commitment}."


def _check_cards(shoe: RetiredShoe) -> str:
    order = shuffle.shuffled(shoe.server_seed, shoe.decks, shoe.client_seed)
    for position, (dealt, expected) in enumerate(zip(shoe.dealt, order, strict=False), start=1):
        if dealt != expected:
            raise Mismatch(
                f"Card {position} differs: dealt {dealt}, but the shuffle has {expected}."
            )
    if len(shoe.dealt) > len(order):
        raise Mismatch(f"{len(shoe.dealt)} cards were dealt, but the shoe holds {len(order)}.")
    if not shoe.dealt:
        return "Not checked: the cards, because the file lists none as dealt."
    return (
        f"Checked: the cards dealt are the first {len(shoe.dealt)} of the shuffle's {len(order)}."
    )


def _check_round_cards(shoe: RetiredShoe, rounds: list[ListedRound]) -> None:
    """Compares the rounds' cards with `shoe.dealt`, which has already been checked."""
    listed = 0
    for number, round_ in enumerate(rounds, start=1):
        size = len(round_.cards)
        if size < FEWEST_CARDS_IN_A_ROUND:
            raise Mismatch(
                f"Round {number} has {size} cards, but a deal takes {FEWEST_CARDS_IN_A_ROUND}."
            )
        pairs = zip(round_.cards, shoe.dealt[listed:], strict=False)
        for position, (card, expected) in enumerate(pairs, start=1):
            if card != expected:
                raise Mismatch(
                    f"Round {number} differs at its card {position}: "
                    f"it lists {card}, but the shuffle has {expected}."
                )
        listed += size
    if listed != len(shoe.dealt):
        raise Mismatch(f'The rounds list {listed} cards, but "dealt" lists {len(shoe.dealt)}.')


def _check_round_ids(rounds: list[ListedRound]) -> None:
    seen = set()
    for number, round_ in enumerate(rounds, start=1):
        if round_.id is not None and round_.id in seen:
            raise Mismatch(f"The round {quoted(round_.id)} is listed twice.")
        seen.add(round_.id)
        _check_link(f"Round {number}", round_.id, round_.url)


def _check_link(subject: str, id_: str | None, link: str | None) -> None:
    if id_ is None or link is None:
        return
    # A query, such as ?format=json, may follow the id.
    path = link.partition("?")[0]
    linked_id = path.rstrip("/").rpartition("/")[2]
    if linked_id != id_:
        raise Mismatch(
            f"{subject} has the id {quoted(id_)}, but its link leads to {quoted(linked_id)}."
        )


def _check_noted_commitment(shoe: RetiredShoe, noted: str | None) -> str:
    if noted is None:
        return "Not checked: that this commitment was shown before the bet. Give --commitment."
    noted = parse_hex(noted, "The commitment that you noted")
    if noted != shoe.commitment:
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


def _uncheckable_claims(shoe: RetiredShoe) -> list[str]:
    if not shoe.rounds:
        return shoe.other_claims
    # Where a round ends depends on the players' decisions, which the file does not hold.
    return [
        "the rounds' ids",
        "where each round ends",
        "that no later round is left out",
        *shoe.other_claims,
    ]
