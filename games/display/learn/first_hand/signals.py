"""How each action is signalled in a casino, where the cameras must see what was asked for."""

from typing import NamedTuple

from games.engine.moves import Action


class Signal(NamedTuple):
    words: str
    hand_held: str = ""
    """Where it differs in games of one or two decks, whose players often hold their cards."""


SIGNALS = {
    Action.HIT: Signal("tap the felt behind your cards.", "scrape them towards you."),
    Action.STAND: Signal("wave a flat hand over your cards.", "tuck them under your chips."),
    Action.DOUBLE: Signal("add an equal bet, show one finger.", "lay them face up first."),
    Action.SPLIT: Signal("add an equal bet, show two fingers.", "lay them face up first."),
    Action.SURRENDER: Signal("draw a line behind your bet with a finger, and say “surrender”."),
    Action.DECLINE: Signal("wave the offer away, and put no chips on the insurance line."),
}
