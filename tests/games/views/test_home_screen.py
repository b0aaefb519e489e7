from django.contrib.staticfiles import finders
from PIL import Image

from tests import icons
from tests.pictures import fingerprint


def test_the_manifests_icons_have_the_sizes_that_it_gives(client):
    listed = client.get("/manifest.webmanifest").json()["icons"]
    assert {icon["purpose"] for icon in listed} == {"any", "maskable"}
    for icon in listed:
        with Image.open(finders.find(icon["src"].removeprefix("/static/"))) as image:
            assert f"{image.width}x{image.height}" == icon["sizes"]


def test_the_icons_were_drawn_from_todays_picture():
    for name, (svg, _) in icons.ICONS.items():
        with Image.open(icons.FOLDER / name) as image:
            assert image.info["Source"] == fingerprint(svg), "Run `make icons`."


def test_the_worker_is_the_same_for_everyone(client, as_ada, django_assert_num_queries):
    with django_assert_num_queries(0):
        assert as_ada.get("/service-worker.js").text == client.get("/service-worker.js").text


def test_the_worker_is_sent_again_only_once_it_has_changed(client, settings, tmp_path):
    first = client.get("/service-worker.js")
    assert first["Cache-Control"] == "no-cache"
    has_first = {"If-None-Match": first["ETag"]}
    assert client.get("/service-worker.js", headers=has_first).status_code == 304
    (tmp_path / "favicon.svg").write_text("<svg>An upgrade</svg>")
    settings.STATICFILES_DIRS = [tmp_path, *settings.STATICFILES_DIRS]
    assert "An upgrade" in client.get("/service-worker.js", headers=has_first).text
