from importlib import import_module
from types import SimpleNamespace

from django.apps import apps
from django.db import connection

from games.engine.bet_limits import BetLimits
from games.engine.rules import Rules
from games.models import Casino, Game, MyGame
from games.selectors.my_game import game_of
from games.services import accounts
from games.services.my_game import choose_game
from games.services.table import seating

H17_DAS = {"hit_soft_17": True, "double_after_split": True}


def casino(slug):
    return Casino.objects.get(slug=slug)


def test_the_real_world_casinos_follow_the_first_five(client, db):
    listed = client.get("/api/casinos/").json()
    found = {
        each["slug"]: (each["min_bet"], each["max_bet"], Rules(**each["rules"]))
        for each in listed[5:]
    }
    assert found == {
        "vegas-strip": (
            1500,
            200000,
            Rules(**H17_DAS, max_hands=4, surrender=True, resplit_aces=True),
        ),
        "strip-6-5": (500, 100000, Rules(**H17_DAS, decks=8, blackjack_pays="6:5", max_hands=4)),
        "double-deck": (1000, 100000, Rules(**H17_DAS, decks=2, penetration=0.65)),
        "atlantic-city": (
            1500,
            200000,
            Rules(decks=8, double_after_split=True, max_hands=4, surrender=True),
        ),
        "european": (
            1000,
            100000,
            Rules(hole_card=False, double_on="9-11", double_after_split=True),
        ),
    }


def test_the_migration_leaves_an_operators_casino_alone(db):
    Casino.objects.filter(slug="european").update(name="Ours", rules={}, is_real_world=False)
    migration = import_module("games.migrations.0017_real_world_casinos")
    migration.create_casinos(apps, SimpleNamespace(connection=connection))
    ours = casino("european")
    assert (ours.name, ours.rules, ours.is_real_world) == ("Ours", {}, False)


def test_it_is_vegas_strip_until_it_is_chosen(ada, bob):
    choose_game(ada, Game.at(casino("dubai")))
    choose_game(ada, Game.at(casino("european")))
    slugs = [game_of(player).casino.slug for player in (ada, bob, None)]
    assert slugs == ["european", "vegas-strip", "vegas-strip"]


def test_there_is_a_game_even_if_staff_have_renamed_the_default(db):
    Casino.objects.filter(slug="vegas-strip").update(slug="the-strip")
    assert game_of(None).casino.is_real_world


def test_a_casinos_game_follows_the_casino_and_a_custom_one_does_not(ada, bob):
    choose_game(ada, Game.at(casino("dubai")))
    choose_game(bob, Game.at(casino("dubai"), limits=BetLimits(100, None)))
    Casino.objects.filter(slug="dubai").update(rules={"decks": 2}, min_bet=900)
    found = [(game.rules.decks, game.limits.min_bet) for game in map(game_of, (ada, bob))]
    assert found == [(2, 900), (6, 100)]


def test_each_game_has_one_solo_table(ada):
    vegas = casino("las-vegas")
    games = [
        Game.at(vegas),
        Game.at(vegas, Rules(decks=2)),
        Game.at(vegas, None, BetLimits(100, 900)),
    ]
    tables = [seating.solo_table(ada, game) for game in games]
    assert len(set(tables)) == 3
    assert [seating.solo_table(ada, game) for game in games] == tables


def test_it_goes_with_the_account(ada):
    choose_game(ada, Game.at(casino("dubai")))
    accounts.delete_account(ada)
    assert not MyGame.objects.exists()
