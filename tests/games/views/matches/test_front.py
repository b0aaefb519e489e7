from games.services.limits import LIMITS
from games.services.matches import ending, hosting
from tests.matches import duplicate_match, game_at, stand_through, table_match, table_of

from .pages import words_on


def test_a_code_is_found_however_it_is_spaced_or_cased(ada, client):
    match = hosting.open_table_match(ada, game_at())
    typed = f" {match.code[:3]} {match.code[3:]} ".lower()
    assert client.post("/matches/", {"code": typed}).url == f"/matches/{match.pk}/"


def test_a_wrong_code_is_kept_and_explained(client, db):
    reply = client.post("/matches/", {"code": "<b>ooo"})
    assert 'value="&lt;b&gt;ooo"' in reply.text
    assert "code has 6 letters and digits" in words_on(reply)
    assert "No match has that code" in words_on(client.post("/matches/", {"code": "OOOOOO"}))


def test_guessing_codes_is_stopped(ada, client, settings, monkeypatch):
    settings.THROTTLE = True
    monkeypatch.setitem(LIMITS, "codes", LIMITS["codes"]._replace(allowance=2))
    match = hosting.open_table_match(ada, game_at())
    for _ in range(3):
        client.post("/matches/", {"code": "OOOOOO"})
    assert "Too many wrong codes" in words_on(client.post("/matches/", {"code": match.code}))


def test_each_of_your_matches_has_a_way_back_and_the_finished_come_last(ada, bob, as_ada):
    running = table_match(bob, ada)
    called_off = hosting.open_table_match(ada, game_at("dubai"))
    ending.finish(called_off.pk, ada)
    others = duplicate_match(bob)
    reply = as_ada.get("/matches/")
    words = words_on(reply)
    assert words.index("Las Vegas 0 of 20 rounds played") < words.index("Dubai Called off")
    assert table_of(running, ada).get_absolute_url() in reply.text
    assert f"/matches/{called_off.pk}/" in reply.text
    assert others.pk not in reply.text


def test_the_lobby_shows_a_match_only_while_it_waits_for_you(ada, bob, as_ada, as_bob):
    match = duplicate_match(bob, ada, rounds=1)
    assert table_of(match, ada).get_absolute_url() in as_ada.get("/").text
    stand_through(match, ada, rounds=1)
    stand_through(match, bob, rounds=1)
    assert "Duplicate match" not in as_ada.get("/").text
    assert f"/matches/{match.pk}/" in as_bob.get("/").text
    ending.finish(match.pk, bob)
    assert "Duplicate match" not in as_bob.get("/").text
