"""The table at every size, from an empty one to the most crowded that the rules allow."""

import os
from pathlib import Path

import pytest
from playwright.sync_api import expect

from games.engine.moves import parse_move
from games.services import coach
from games.services.matches import ending
from games.services.table import hosting, play, seating
from games.services.wallet import adjust
from tests.conftest import signed_in
from tests.factories import PlayerFactory, TableFactory, play_round
from tests.matches import duplicate_match, table_match, table_of
from tests.notation import dollars

SIZES = [(1280, 760), (390, 844), (360, 740), (320, 568), (740, 360), (667, 320)]
MORE_SIZES = [(1920, 1000), (1024, 700), (820, 1100)]
LONGEST = ["W" * 20, "W" * 19 + "M", "Щ" * 16, "Wolfeschlegelste"]


def check_at_every_size(you, name, sizes=SIZES):
    """Resizing one page is far quicker than playing the round again for each size."""
    you.page.reload()
    faults = []
    for width, height in sizes:
        you.page.set_viewport_size({"width": width, "height": height})
        faults += [f"{name} at {width} by {height}, {fault}" for fault in you.layout_faults()]
        if folder := os.environ.get("SCREENSHOTS"):
            you.page.screenshot(path=Path(folder) / f"table-{name}-{width}.png")
    return faults


def moves(table, player, actions):
    for action in actions.split():
        play.act(table.pk, player, parse_move(action))


def sit_at(you, table, player):
    you.share_session(signed_in(player))
    you.page.goto(table.get_absolute_url())


def test_alone(visit, ada, stack):
    stack("7S 6H 4H TD KH 9C 8S 9D 8H TC 3S KD 2D 9H AS AD KS 7C")
    table = TableFactory(player=ada, casino="vegas-strip")
    you = visit()
    sit_at(you, table, ada)
    faults = check_at_every_size(you, "alone-betting", SIZES + MORE_SIZES)
    play.bet(table.pk, ada, dollars(165))
    faults += check_at_every_size(you, "alone-decision")
    moves(table, ada, "double")
    faults += check_at_every_size(you, "alone-win")
    play.bet(table.pk, ada, dollars(50))
    moves(table, ada, "split double")
    faults += check_at_every_size(you, "alone-split")
    moves(table, ada, "hit stand")
    faults += check_at_every_size(you, "alone-split-settled")
    assert not faults, "\n".join(faults)


def test_five_seats(visit, ada, stack):
    stack("7S 8C TC TH AS 6H 4H 8D 9H 6D QD TD KH 9C")
    table = TableFactory(player=ada, casino="vegas-strip", seats=5)
    friends = [PlayerFactory(nickname=name) for name in ("Mira", "Jonas", "Σοφία")]
    you = visit()
    sit_at(you, table, ada)
    faults = check_at_every_size(you, "five-empty")
    for friend in friends:
        seating.join(table.pk, friend)
    hosting.add_computer(table.pk, ada)
    for friend, stake in zip(friends, (75, 50, 100), strict=True):
        play.bet(table.pk, friend, dollars(stake))
    faults += check_at_every_size(you, "five-betting")
    play.bet(table.pk, ada, dollars(165))
    faults += check_at_every_size(you, "five-decision", SIZES + MORE_SIZES)
    moves(table, ada, "double")
    for friend in friends:
        moves(table, friend, "stand")
    faults += check_at_every_size(you, "five-win")
    you.page.context.clear_cookies()
    seating.leave(table.pk, friends[0])
    faults += check_at_every_size(you, "five-visitor")
    assert not faults, "\n".join(faults)


@pytest.mark.soak
def test_five_seats_with_four_hands_eleven_cards_and_the_longest_names(visit, stack):
    deal = "2S 2S 9S AS 7S AH 2H 2H 9H 2D 7H AC"
    four_hands_one_of_eleven = "2D 2C AS AH AD AC AS AH AD AC 2S AH TS 9D KS 3D"
    eleven_cards = "2D 2C 3S 3H AS AH AD AC AS"
    others = "9D 9C 2S KD TD TC 2H 9S 4H 5H"
    dealer = "AD AH AS AC 6D AD AH AS AC 2C"
    stack(f"{deal} {four_hands_one_of_eleven} {eleven_cards} {others} {dealer}")
    me = PlayerFactory(username="M" + "W" * 19)
    coach.choose(me, "after", shows_count=True)
    table = TableFactory(player=me, casino="atlantic-city", seats=5)
    friends = [PlayerFactory(username=name) for name in LONGEST[:2]]
    friends += [PlayerFactory(nickname=name) for name in LONGEST[2:]]
    for friend in friends:
        seating.join(table.pk, friend)
    for player in (me, *friends):
        play.bet(table.pk, player, dollars(555))
    you = visit()
    sit_at(you, table, me)
    faults = check_at_every_size(you, "crowded-insurance")
    for player in (me, *friends):
        moves(table, player, "insure:27750")
    moves(table, me, "split split split" + " hit" * 9 + " stand")
    faults += check_at_every_size(you, "crowded-own-turn")
    moves(table, me, "stand double stand")
    moves(table, friends[0], "hit " * 9 + "stand")
    moves(table, friends[1], "split split split double stand stand stand")
    faults += check_at_every_size(you, "crowded-playing")
    moves(table, friends[2], "double")
    moves(table, friends[3], "split stand stand")
    faults += check_at_every_size(you, "crowded-settled")
    for seat in (1, 2):
        assert len(you.cards(f"[data-seat='{seat}'] .hand:first-child")) == 11
    expect(you.page.locator("[data-hands='4']")).to_have_count(2)
    assert not faults, "\n".join(faults)


def test_a_table_match_of_five(visit, ada, stack):
    stack("7S AS 8C TC TH 6H 4H QD 8D 9H 6D TD KH 9C")
    friends = [PlayerFactory(nickname=name) for name in ("Mira", "Jonas", "Σοφία")]
    table = table_of(table_match(ada, *friends, computers=1, casino="vegas-strip", rounds=2), ada)
    you = visit()
    sit_at(you, table, ada)
    play.bet(table.pk, friends[0], dollars(75))
    seating.leave(table.pk, friends[1])
    play.bet(table.pk, ada, dollars(165))
    faults = check_at_every_size(you, "match-betting")
    play.bet(table.pk, friends[2], dollars(100))
    faults += check_at_every_size(you, "match-decision")
    moves(table, ada, "double")
    moves(table, friends[0], "stand")
    moves(table, friends[2], "stand")
    faults += check_at_every_size(you, "match-last-round")
    assert not faults, "\n".join(faults)


@pytest.mark.soak
def test_a_table_match_of_five_with_the_longest_names_and_large_stacks(visit, stack):
    """No stack is written wider than one of five digits."""
    deal = "2S 2S 9S TS 7S AH 2H 2H 9H 2D 7H 8C"
    stack(f"{deal} 2D 2C 9S 9H 9D 9C 2D 2C 3S 3H AS AH 9D 9C 2S KD TD TC 2H")
    me = PlayerFactory(username="M" + "W" * 19)
    friends = [PlayerFactory(username=name) for name in LONGEST[:2]]
    friends += [PlayerFactory(nickname=name) for name in LONGEST[2:]]
    match = table_match(me, *friends, casino="atlantic-city", chips=dollars(88_888), rounds=100)
    table = table_of(match, me)
    you = visit()
    sit_at(you, table, me)
    for player in (me, *friends[:3]):
        play.bet(table.pk, player, dollars(555))
    faults = check_at_every_size(you, "long-match-betting")
    play.bet(table.pk, friends[3], dollars(555))
    for player in (me, *friends):
        moves(table, player, "insure:27750")
    seating.leave(table.pk, friends[2])
    moves(table, me, "split split split stand stand stand stand")
    moves(table, friends[0], "hit " * 6 + "stand")
    moves(table, friends[1], "split split split double stand stand stand")
    seating.leave(table.pk, friends[0])
    seating.leave(table.pk, friends[1])
    faults += check_at_every_size(you, "long-match-playing")
    seating.leave(table.pk, me)
    moves(table, friends[3], "stand")
    faults += check_at_every_size(you, "long-match-settled", SIZES + MORE_SIZES)
    ending.finish(match.pk, me)
    faults += check_at_every_size(you, "long-match-over")
    assert not faults, "\n".join(faults)


@pytest.mark.soak
@pytest.mark.parametrize("casino", ["vegas-strip", "classic"])
def test_a_duplicate_match(visit, ada, stack, casino):
    stack("TS 9H 6D 9C 4H")
    table = table_of(duplicate_match(ada, casino=casino, rounds=2), ada)
    you = visit()
    sit_at(you, table, ada)
    faults = check_at_every_size(you, f"duplicate-{casino}-first")
    play_round(table, ada, "stand")
    faults += check_at_every_size(you, f"duplicate-{casino}-between")
    play_round(table, ada, "hit stand")
    faults += check_at_every_size(you, f"duplicate-{casino}-over")
    assert not faults, "\n".join(faults)


@pytest.mark.soak
def test_hints_on_huge_amounts_and_the_top_up(visit, ada, staff, stack):
    stack("8S TH 8H KC")
    adjust(ada, dollars(995_000), "A high roller", staff)
    coach.choose(ada, "before", shows_count=True)
    table = TableFactory(player=ada, rules={"surrender": True, "max_hands": 4})
    you = visit()
    sit_at(you, table, ada)
    play.bet(table.pk, ada, dollars(100_000))
    faults = check_at_every_size(you, "huge-hints")
    expect(you.page.locator("#split small")).to_contain_text("≈")
    adjust(ada, -dollars(900_000), "All gone", staff)
    moves(table, ada, "stand")
    faults += check_at_every_size(you, "topped-up")
    you.sees("topped you up")
    assert not faults, "\n".join(faults)


@pytest.mark.soak
@pytest.mark.parametrize("seats", [2, 3, 4])
def test_a_smaller_table_of_computers_between_rounds(visit, ada, stack, seats):
    stack("TS " + "2S " * (seats - 1) + "TH KS " + "3H " * (seats - 1) + "9C" + " 4D 4C 4H" * 3)
    table = TableFactory(player=ada, seats=seats)
    for _ in range(seats - 1):
        hosting.add_computer(table.pk, ada)
    play.bet(table.pk, ada, dollars(50))
    moves(table, ada, "stand")
    you = visit()
    sit_at(you, table, ada)
    faults = check_at_every_size(you, f"computers-{seats}")
    expect(you.page.locator(".plate__remove:visible")).to_have_count(seats - 1)
    assert not faults, "\n".join(faults)


@pytest.mark.soak
def test_the_menu_scrolls_to_its_last_entry_on_the_shortest_screen(visit, ada):
    you = visit({"width": 667, "height": 320})
    sit_at(you, TableFactory(player=ada, seats=5), ada)
    you.press("Menu")
    last = you.page.locator("#site-menu a").last
    expect(last).not_to_be_in_viewport()
    last.scroll_into_view_if_needed()
    expect(last).to_be_in_viewport(ratio=1)
    assert you.page.evaluate("scrollY") == 0
