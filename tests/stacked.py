"""Stacked shoes. The site has no way to stack one, so tests replace the shuffle itself."""

from games.engine.cards import parse_cards
from games.engine.shuffle import shuffled
from tests.server import altered_program


def stacked_program(folder, cards, more_code=""):
    """A `blackjack` whose every shoe begins with these cards."""
    return altered_program(
        folder,
        "from games.engine import shuffle\n"
        f"top, honest = {parse_cards(cards)}, shuffle.shuffled\n"
        "shuffle.shuffled = lambda *seeds: top + honest(*seeds)[len(top) :]\n" + more_code,
    )


class Stacker:
    def __init__(self):
        self.queue = []
        self.tops = {}

    def __call__(self, *shoes):
        """The next shoes to be shuffled begin with these cards, one text for each shoe."""
        self.queue += map(parse_cards, shoes)

    def restack(self, shoe, cards):
        """Changes the cards of a shoe that is already in play."""
        self.tops[bytes.fromhex(shoe.server_seed)] = parse_cards(cards)

    def shuffled(self, server_seed, decks, client_seed):
        if server_seed not in self.tops:
            self.tops[server_seed] = self.queue.pop(0) if self.queue else ()
        top = self.tops[server_seed]
        return top + shuffled(server_seed, decks, client_seed)[len(top) :]
