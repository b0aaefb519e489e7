"""The guided first hand: what it teaches under each game's rules, and what it writes."""

from dataclasses import replace
from itertools import pairwise, product

import pytest
from django.apps import apps
from django.test import Client

from games.display.learn.first_hand.step import why_not_here
from games.display.learn.first_hand.tour import steps_for
from games.engine.legality import legal_actions
from games.engine.moves import Action
from games.engine.rules import Rules
from games.models import Casino, Course, Game, Player
from games.selectors.coach.books import book_for
from games.services.my_game import choose_game
from games.strategy.first_hand import after, six_to_five_cost
from games.strategy.position import Position, ranks_of, unseen_after
from games.strategy.values import action_values, best_of

pytestmark = pytest.mark.django_db
START = "/learn/first-hand/"
FINISH = "/learn/first-hand/finish/"


def game_at(slug, **changes):
    casino = Casino.objects.get(slug=slug)
    return Game.at(casino, replace(casino.house_rules, **changes))


def decisions(game):
    return [step for step in steps_for(game) if step.play]


def guide_at(client, step, **query):
    page = client.get(START, {"step": step, **query}).text
    return page[page.index('<section id="guide"') : page.index('<section id="dock"')]


def whole_guide(client, game):
    return " ".join(guide_at(client, step.name) for step in steps_for(game))


def row_counts():
    return {model: model.objects.count() for model in apps.get_models()}


def test_every_play_taught_is_basic_strategy_at_every_casino():
    for casino in Casino.objects.all():
        book = book_for(casino.house_rules)
        for step in decisions(Game.at(casino)):
            round_ = step.round
            hand = round_.hand_at(round_.turn) if round_.turn else round_.seats[0].hands[0]
            up = ranks_of(round_.dealer)[0]
            play = book.play(ranks_of(hand.cards), up, legal_actions(round_, 0))
            assert step.play is play, (casino.slug, step.name)


@pytest.mark.parametrize("decks", [1, 8])
def test_every_play_taught_is_the_best_for_its_cards_under_custom_rules(decks):
    for hit_soft_17, hole_card in product([True, False], repeat=2):
        game = game_at("vegas-strip", decks=decks, hit_soft_17=hit_soft_17, hole_card=hole_card)
        for step in decisions(game):
            if step.play is Action.DECLINE:
                continue
            hand = step.round.hand_at(step.round.turn)
            held = ranks_of(hand.cards)
            up = ranks_of(step.round.dealer)[0]
            position = Position(game.rules, held, up, unseen_after(decks, [*held, up]), hand.split)
            assert step.play is best_of(action_values(position)), (game.rules, step.name)


def test_each_play_leads_to_the_next_step_and_every_other_has_a_reason():
    for casino in Casino.objects.all():
        for step, following in pairwise(steps_for(Game.at(casino))):
            if step.play:
                assert following.round == after(step.round, step.play)
                for action in set(Action) - {step.play}:
                    assert ". Press " in why_not_here(step, action)


@pytest.mark.parametrize(
    ("casino", "taught"),
    [
        ("vegas-strip", "hit stand double split surrender decline"),
        ("european", "hit stand double split decline"),
        ("classic", "hit stand"),
    ],
)
def test_only_what_the_rules_allow_is_taught(casino, taught):
    assert {step.play for step in decisions(game_at(casino))} == set(taught.split())


@pytest.mark.parametrize("changes", [{}, {"double_on": "any", "max_hands": 2, "surrender": True}])
def test_a_game_without_stakes_names_no_amount_until_the_example_of_six_to_five(changes):
    game = game_at("classic", peek=bool(changes), **changes)
    with_money = [step.name for step in steps_for(game) if "$" in step.words + step.footnote]
    assert with_money == ["six-to-five"]


def test_the_words_follow_my_game(ada, as_ada):
    guide = whole_guide(as_ada, game_at("vegas-strip"))
    assert "has one card face down" in guide
    assert "a 17 that counts an ace as 11" in guide
    assert "You lose $7.50 of your $15" in guide

    choose_game(ada, game_at("european"))
    guide = whole_guide(as_ada, game_at("european"))
    assert "face down" not in guide
    assert "a 17 that counts an ace as 11" not in guide
    assert "Here it pays 3 to 2: $15 on your $10." in guide


def test_six_to_five_is_priced_on_the_games_own_bet(client, ada, as_ada):
    guide = guide_at(client, "six-to-five")
    for figure in ("Some casinos", "$22.50", "$18<", "70 hands at $15", "$14.28", "+1.36%"):
        assert figure in guide
    choose_game(ada, Game.at(Casino.objects.get(name="Strip 6:5")))
    assert "Here it pays 6 to 5: $6 on your $5." in guide_at(as_ada, "blackjack")
    assert "This game pays only 6 to 5" in guide_at(as_ada, "six-to-five")


def test_the_cost_of_six_to_five_is_the_difference_between_two_books():
    full = Rules(decks=1)
    short = replace(full, blackjack_pays="6:5")
    assert six_to_five_cost(1) == pytest.approx(book_for(full).edge - book_for(short).edge)


def test_the_right_button_leads_on_and_another_says_why_not(client):
    assert client.get(START, {"step": "hit", "action": "hit"}).url == f"{START}?step=stay"
    assert "and a 9 seldom does. Press Hit." in guide_at(client, "hit", action="stand")
    assert "only two cards of equal value. Press Hit." in guide_at(client, "hit", action="split")


@pytest.mark.parametrize(
    ("step", "action", "notice"),
    [
        ("<b>", "hit", "no such step in your game"),
        ("hit", "<b>", "names no action"),
        ("goal", "hit", "nothing to decide"),
        ("done", "hit", "nothing to decide"),
    ],
)
def test_a_bad_address_is_explained(client, step, action, notice):
    assert notice in guide_at(client, step, action=action)


def test_playing_every_hand_writes_nothing(client, as_ada):
    before = row_counts()
    for visitor in (client, as_ada):
        for step in decisions(game_at("vegas-strip")):
            reply = visitor.get(START, {"step": step.name, "action": step.play}, follow=True)
            assert len(reply.redirect_chain) == 1
    assert row_counts() == before


def test_finishing_makes_one_guest_and_marks_their_course(client):
    assert client.get(FINISH).status_code == 405
    assert Client(enforce_csrf_checks=True).post(FINISH).status_code == 403
    for _ in range(2):
        assert client.post(FINISH).url == "/learn/course/hard/"
    assert Course.objects.get(played_first_hand=True).player == Player.objects.get()
