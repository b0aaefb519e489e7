import re
from xml.etree import ElementTree

import pytest
from PIL import Image

from games.display.card_images import card_svg
from games.engine.cards import DECK
from tests.card_images import FOLDER
from tests.pictures import fingerprint

PICTURES = [*DECK, "X1", "X2", "back"]


def test_each_svg_holds_its_own_card_and_exactly_the_parts_that_it_uses(client):
    for card in PICTURES:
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
    for card in PICTURES:
        with Image.open(FOLDER / f"{card}.png") as image:
            assert image.size == (226, 316)
            assert image.info["Source"] == fingerprint(card_svg(card)), "Run `make cards`."


def test_every_picture_is_also_at_the_originals_address(client):
    names = {name.replace("T", "0"): name for name in PICTURES} | {"aceDiamonds": "AD"}
    for theirs, ours in names.items():
        png = client.get(f"/static/img/{theirs}.png")
        svg = client.get(f"/static/img/{theirs}.svg")
        assert png.content == (FOLDER / f"{ours}.png").read_bytes()
        assert svg.text == client.get(f"/cards/{ours}.svg").text
        assert (png["Content-Type"], svg["Content-Type"]) == ("image/png", "image/svg+xml")
        for reply in (png, svg):
            assert reply["Access-Control-Allow-Origin"] == "*"
            assert reply["Cache-Control"] == "public, max-age=86400"


@pytest.mark.parametrize("name", ["1X.png", "1X.svg", "AS.gif", "...png"])
def test_the_originals_address_has_nothing_else(client, db, name):
    assert client.get(f"/static/img/{name}").status_code == 404
