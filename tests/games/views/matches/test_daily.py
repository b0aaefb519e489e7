import html
import re
from datetime import timedelta

import pytest
from django.utils import timezone

from games.models import Entrant, Match, Player, Round
from games.selectors.public.table import read_table
from games.services.matches import daily
from tests.conftest import signed_in
from tests.factories import PlayerFactory
from tests.forms import Browser
from tests.matches import stand_through

from .test_duplicate import listed, words


@pytest.fixture(autouse=True)
def _noon(db, time_machine):
    time_machine.move_to("2030-03-04 12:00Z", tick=False)


@pytest.fixture
def short_daily(monkeypatch):
    monkeypatch.setattr(daily, "DAILY_ROUNDS", 2)


def start(browser):
    """Taps Start in the lobby, and returns the table's address."""
    return browser.post("/daily/play/", browser.form("/")).url.removesuffix("?deal")


def stay_to_the_end(browser, table):
    while True:
        view = browser.get(table).context["table"]
        if view.match.over:
            return
        form = {"csrfmiddlewaretoken": browser.cookies["XSRF-TOKEN"].value, "step": view.you.step}
        if view.phase == "betting":
            reply = browser.post(f"{table}bet/", form | {"amount": "15"})
        else:
            action = "decline" if "decline" in view.you.legal else "stand"
            reply = browser.post(f"{table}act/", form | {"action": action})
        assert reply.status_code == 302


def shared(reply):
    return html.unescape(re.search(r'(?s)id="share-text">(.*?)<', reply.text)[1])


def test_a_guest_who_plays_on_two_days_has_a_streak_of_two(time_machine):
    browser = Browser()
    stay_to_the_end(browser, start(browser))
    assert "Done for today. Your streak: 1 day." in words(browser.get("/"))
    first = Match.objects.get()
    time_machine.shift(timedelta(days=1))
    assert "The same 20 for everyone. Your streak: 1 day." in words(browser.get("/"))
    stay_to_the_end(browser, start(browser))

    page = browser.get("/daily/")
    assert "Your streak: 2 days" in words(page)
    assert "1st of 1" in words(page)
    assert Player.objects.get().is_guest
    rounds = Round.objects.filter(table__match__day="2030-03-05").order_by("shoe__number")
    stayed_wrongly = [each.bets.get().worst > 0 for each in rounds]
    marks = "".join("✗" if wrong else "✓" for wrong in stayed_wrongly)
    given_up = Entrant.objects.latest("pk").given_up
    assert shared(page).split("\n") == [
        "Blackjack daily, 5 Mar 2030",
        f"{stayed_wrongly.count(False)}/20 right, {given_up:.3f} bets given up",
        marks[:10],
        marks[10:],
        "Streak: 2 days",
        "http://testserver/daily/",
    ]
    assert page.text.count(">Try again<") >= stayed_wrongly.count(True) > 0
    assert "Round by round" not in page.text
    assert f'href="/matches/{first.pk}/">Yesterday' in page.text
    assert "100% stayed" in words(browser.get(f"/matches/{first.pk}/"))


def test_a_look_makes_no_guest_and_the_lobby_makes_no_daily(client):
    client.get("/")
    assert not Match.objects.exists()
    assert "Start today’s hands" in words(client.get("/daily/"))
    assert client.get("/daily/play/").status_code == 405
    assert not Player.objects.exists()


def test_start_deals_one_hand_however_often_it_is_sent(short_daily):
    browser = Browser()
    form = browser.form("/")
    twin = browser.twin()
    tables = {each.post("/daily/play/", form).url for each in (browser, twin, browser)}
    [table] = [each.removesuffix("?deal") for each in tables]
    assert (Player.objects.count(), Round.objects.count()) == (1, 1)
    assert f'href="{table}">Continue' in browser.get("/").text
    stay_to_the_end(browser, table)
    assert browser.post("/daily/play/", form).url == "/daily/"
    assert Round.objects.count() == 2


def test_a_tap_that_loses_the_race_to_deal_deals_nothing(ada, monkeypatch, short_daily):
    match = Match.objects.get(pk=daily.todays_daily())
    daily.entering.join(match.pk, ada)
    seen_before_the_deal = [read_table(match.tables.get().pk, ada)]
    stand_through(match, ada, 1)
    monkeypatch.setattr(
        daily.play,
        "current_table",
        lambda *where: seen_before_the_deal.pop() if seen_before_the_deal else read_table(*where),
    )
    assert daily.start_attempt(match.pk, ada).round.settled
    assert Round.objects.count() == 1


def test_midnight_ends_an_attempt_and_says_so(ada, as_ada, time_machine):
    table = as_ada.post("/daily/play/").url
    match = Match.objects.get()
    time_machine.move_to("2030-03-05 00:00:01Z")
    assert as_ada.get(table).context["table"].match.over
    page = words(as_ada.get(f"/matches/{match.pk}/"))
    assert "You played 1 of 20 rounds. The day ended at midnight UTC" in page
    assert "Start a streak" in page
    assert "Start today’s hands" in words(as_ada.get("/"))
    assert as_ada.post("/daily/play/").url != table


def test_no_page_leads_to_a_name_that_the_daily_withholds(ada, client, short_daily, time_machine):
    guest = PlayerFactory(is_guest=True, nickname="Sam")
    match = Match.objects.get(pk=daily.todays_daily())
    for player in (ada, guest):
        daily.entering.join(match.pk, player)
        stand_through(match, player, 2)
    assert [row[1] for row in listed(signed_in(guest).get("/daily/"))] == ["ada", "You"]
    time_machine.shift(timedelta(days=1))
    for page in ("", "board/"):
        reply = client.get(f"/matches/{match.pk}/{page}")
        assert [row[1] for row in listed(reply)] == ["ada", "Anonymous"]
        assert not re.search(
            "Sam|/shoes/|/rounds/", words(reply) + str(re.findall('href="[^"]*', reply.text))
        )


def test_a_barred_player_is_told_why(ada, as_ada):
    Player.objects.update(barred_until=timezone.now() + timedelta(days=1), bar_reason="Rudeness")
    assert "Rudeness" in as_ada.post("/daily/play/", follow=True).text
    assert not Entrant.objects.exists()
