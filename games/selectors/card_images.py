"""Single cards, cut from the sprite that the pages use."""

import re
from functools import cache
from xml.etree import ElementTree

from django.conf import settings

from games.engine.cards import Card

# The width of deckofcardsapi.com's images, which its clients' layouts count on.
WIDTH, HEIGHT = 226, 316
_REFERENCE = re.compile(r'href="#([^"]+)"')


@cache
def card_svg(card: Card) -> str:
    """A document that stands alone: the card's symbol, and every part that it refers to."""
    parts, needed = _sprite_parts(), [f"card-{card}"]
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
    """The markup of each element that has an id."""
    sprite = ElementTree.parse(settings.BASE_DIR / "static/cards/deck.svg").getroot()
    for element in sprite.iter():
        # Otherwise each part is written with a namespace prefix of its own.
        element.tag = element.tag.rpartition("}")[2]
        element.text = element.tail = None
    return {
        element.attrib["id"]: ElementTree.tostring(element, encoding="unicode")
        for element in sprite.iterfind(".//*[@id]")
    }
