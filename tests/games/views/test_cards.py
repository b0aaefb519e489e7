import re
from xml.etree import ElementTree

from PIL import Image

from games.engine.cards import DECK
from tests.card_images import FOLDER, fingerprint


def test_each_svg_holds_its_own_card_and_exactly_the_parts_that_it_uses(client):
    for card in DECK:
        svg = client.get(f"/cards/{card}.svg").text
        root = ElementTree.fromstring(svg)
        assert root.tag == "{http://www.w3.org/2000/svg}svg"
        assert root[-1].get("href") == f"#card-{card}"
        assert sorted(re.findall(' id="(.+?)"', svg)) == sorted({*re.findall('href="#(.+?)"', svg)})


def test_an_svg_may_be_cached_and_read_from_any_origin(client):
    reply = client.get("/cards/TH.svg")
    assert reply["Content-Type"] == "image/svg+xml"
    assert reply["Access-Control-Allow-Origin"] == "*"
    assert reply["Cache-Control"] == "public, max-age=86400"


def test_there_is_no_image_of_a_card_that_does_not_exist(client, db):
    assert client.get("/cards/1X.svg").status_code == 404


def test_the_pngs_were_drawn_from_the_sprite_as_it_is_now():
    for card in DECK:
        with Image.open(FOLDER / f"{card}.png") as image:
            assert image.size == (226, 316)
            assert image.info["Source"] == fingerprint(card), "Run `python -m tests.card_images`."
