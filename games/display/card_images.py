"""Pictures of single cards, cut from the sprite that the pages use and from the jokers' own."""

import re
from functools import cache
from xml.etree import ElementTree

from django.conf import settings

from games.engine.cards import DECK
from games.engine.deck_codes import JOKERS

PICTURES = (*DECK, *JOKERS, "back")

# The width of deckofcardsapi.com's images, which its clients' layouts count on.
WIDTH = 226
HEIGHT = 316
_REFERENCE = re.compile(r'href="#([^"]+)"')


@cache
def card_png(card: str) -> bytes:
    return (settings.BASE_DIR / f"static/cards/png/{card}.png").read_bytes()


@cache
def card_svg(card: str) -> str:
    """A document that stands alone: the card's symbol, and every part that it refers to."""
    parts = _sprite_parts()
    needed = [f"card-{card}"]
    # The list grows during the loop, because parts refer to further parts.
    for name in needed:
        references = dict.fromkeys(_REFERENCE.findall(parts[name]))
        needed.extend([other for other in references if other not in needed])
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{HEIGHT}" '
        f'viewBox="0 0 {WIDTH} {HEIGHT}"><defs>{"".join(parts[name] for name in needed)}</defs>'
        f'<use href="#card-{card}"/></svg>'
    )


@cache
def _sprite_parts() -> dict[str, str]:
    return _parts_of("deck.svg") | _parts_of("jokers.svg")


def _parts_of(file: str) -> dict[str, str]:
    """The markup of each element that has an id."""
    sprite = ElementTree.parse(settings.BASE_DIR / "static/cards" / file).getroot()
    for element in sprite.iter():
        # Otherwise each part is written with a namespace prefix of its own.
        element.tag = element.tag.rpartition("}")[2]
        element.text = None
        element.tail = None
    return {
        element.attrib["id"]: ElementTree.tostring(element, encoding="unicode")
        for element in sprite.iterfind(".//*[@id]")
    }
