from datetime import timedelta

import pytest

from games.engine.bet_limits import BetLimits
from games.forms.matches import MY_GAME
from games.models import Game, Match, Player
from games.services.matches import ending
from games.services.my_game import choose_game
from tests.forms import Browser
from tests.matches import game_at, standings
from tests.notation import dollars

from .pages import words_on

TABLE = "/matches/host/table/"
ANSWERS = {"game": "las-vegas", "rounds": 10, "computers": 1}


def test_a_visitor_who_sends_the_form_twice_hosts_one_match(db):
    browser = Browser()
    form = browser.form(TABLE, **ANSWERS, nickname="Sam")
    replies = [sender.post(TABLE, form) for sender in (browser.twin(), browser)]
    match = Match.objects.get()
    assert {reply.url for reply in replies} == {f"/matches/{match.pk}/"}
    assert standings(match, "label", "is_host") == [("Sam", True), ("Computer", False)]
    assert match.rounds == 10


def test_the_same_form_makes_a_new_match_once_the_first_is_called_off(ada):
    browser = Browser(ada)
    form = browser.form(TABLE, **ANSWERS)
    first = browser.post(TABLE, form)
    ending.finish(Match.objects.get().pk, ada)
    assert browser.post(TABLE, form).url != first.url


def test_my_game_comes_first_with_its_own_limits(ada, as_ada):
    game = Game.at(game_at().casino, limits=BetLimits(dollars(5), dollars(100)))
    choose_game(ada, game)
    choices = as_ada.get(TABLE).context["form"].fields["game"].choices
    assert choices[0] == (MY_GAME, "My game: Las Vegas (custom)")
    as_ada.post(TABLE, ANSWERS | {"game": MY_GAME})
    assert Match.objects.get().game == game


def test_a_game_without_stakes_is_not_offered(ada, as_ada):
    choose_game(ada, game_at("classic"))
    assert "Classic" not in as_ada.get(TABLE).text


@pytest.mark.parametrize(("game", "chips"), [("single-deck", 1000), ("dubai", 10_000)])
def test_the_chips_cover_twenty_bets_at_least(as_ada, game, chips):
    as_ada.post(TABLE, ANSWERS | {"game": game})
    assert Match.objects.get().chips == dollars(chips)


def test_a_teacher_hosts_without_playing(as_ada):
    form = {"game": "las-vegas", "rounds": 30, "hours": "0.25"}
    reply = as_ada.post("/matches/host/duplicate/", form, follow=True)
    match = Match.objects.get()
    assert (match.duration, match.entrants.count()) == (timedelta(minutes=15), 0)
    assert "30 rounds · 15 minutes to play" in words_on(reply)
    assert f"/matches/{match.pk}/board/" in reply.text


@pytest.mark.parametrize(
    "bad", [{"game": "classic"}, {"rounds": 7}, {"computers": 5}, {"nickname": "ada"}]
)
def test_a_refused_form_says_why_and_makes_nothing(ada, client, bad):
    reply = client.post(TABLE, ANSWERS | bad)
    assert list(reply.context["form"].errors) == list(bad)
    assert "errorlist" in reply.text
    assert not Match.objects.exists()
    assert Player.objects.get() == ada
