import pytest
from django.test import Client

from games.models import Decision, Player, Round
from tests.factories import CasinoFactory, TableFactory, play_round

HTMX = {"HX-Request": "true"}


def test_looking_around_makes_no_guest(client, table):
    for path in ("/", f"/tables/{table.pk}/", "/play/classic/", "/api/score"):
        client.get(path)
    assert not Player.objects.filter(is_guest=True).exists()


def test_one_post_makes_a_guest_and_deals(client, db, stack):
    stack("9S KH 8D 8C")
    reply = client.post("/play/classic/", follow=True)
    assert "9 of spades" in reply.text
    assert not Player.objects.get().has_usable_password()


def test_no_guest_is_made_without_a_csrf_token(db):
    assert Client(enforce_csrf_checks=True).post("/play/classic/").status_code == 403
    assert not Player.objects.exists()


def test_the_front_page_in_a_second_tab_leads_to_the_same_hand(db, stack):
    stack("9S KH 8D 8C")
    client = Client(enforce_csrf_checks=True)
    form = {"csrfmiddlewaretoken": str(client.get("/").context["csrf_token"])}
    other_form = {"csrfmiddlewaretoken": str(client.get("/").context["csrf_token"])}
    first, second = (client.post("/play/classic/", each) for each in (form, other_form))
    assert first.url == f"{second.url}?deal"
    assert Round.objects.count() == 1


@pytest.mark.parametrize("headers", [{}, HTMX])
def test_a_repeated_form_shows_the_current_table(as_ada, ada, classic, stack, headers):
    stack("2S KH 3D 8C 4H 5H")
    form = {"action": "hit", "step": play_round(classic, ada).you.step}
    as_ada.post(f"/tables/{classic.pk}/act/", form, headers=headers)
    again = as_ada.post(f"/tables/{classic.pk}/act/", form, headers=headers, follow=True)
    assert "4 of hearts" in again.text
    assert Decision.objects.count() == 1


def test_a_form_without_a_step_plays_nothing(as_ada, ada, classic, stack):
    stack("2S KH 3D 8C")
    play_round(classic, ada)
    assert "which decision" in as_ada.post(f"/tables/{classic.pk}/act/", {"action": "hit"}).text
    assert not Decision.objects.exists()


def test_others_watch_but_cannot_play(client, as_bob, ada, table, stack):
    stack("2S KH 3D 8C")
    step = play_round(table, ada, bet=123).you.step
    for other in (client, as_bob):
        page = other.post(f"/tables/{table.pk}/act/", {"action": "hit", "step": step}).text
        assert "You are watching" in page
        assert "$4,877" not in page
    assert not Decision.objects.exists()


def test_what_was_typed_stays_text(as_ada, table):
    page = as_ada.post(f"/tables/{table.pk}/bet/", {"amount": '"><script>', "step": "x"}).text
    assert 'value="&#34;&gt;&lt;script&gt;"' in page
    assert '"><script>' not in page


def test_an_unknown_table_is_not_found(as_ada):
    assert as_ada.get("/tables/AAAAAAAAAAAA/").status_code == 404
    form = {"amount": "50", "step": "x"}
    assert as_ada.post("/tables/AAAAAAAAAAAA/bet/", form).status_code == 404


def test_the_rules_come_from_the_table(as_ada, table, classic):
    assert "3 to 2, to the cent" in as_ada.get(f"/tables/{table.pk}/rules/").text
    table.custom_rules = {"blackjack_pays": "6:5", "hit_soft_17": True, "surrender": True}
    table.save()
    page = as_ada.get(f"/tables/{table.pk}/rules/").text
    assert all(said in page for said in ("6 to 5", "hits soft 17", "Half your bet back"))
    assert "No doubling" in as_ada.get(f"/tables/{classic.pk}/rules/").text


def test_a_casinos_name_stays_text_on_the_felt(client, ada):
    table = TableFactory(player=ada, casino=CasinoFactory(name="<i>Ritz").slug, seats=2)
    screen = client.get(f"/tables/{table.pk}/", headers=HTMX).text
    assert (screen.count("&lt;i&gt;Ritz"), screen.count("<i>Ritz")) == (1, 0)
