import json

import pytest
from playwright.sync_api import expect

from games.engine.shuffle import commitment, shuffled
from games.engine.verification import Mismatch, parse_shoe, verify
from games.models import Round, Shoe, Table
from games.models.ids import new_seed
from tests.notation import cases


def play_a_round(you):
    you.press("Deal")
    for name in ("Decline", "Stay"):
        if you.button(name).is_visible():
            you.press(name)


def retire_and_check(you):
    you.follow("Fairness")
    you.press("Retire this shoe and check it")


def has_checks(you, *states):
    expect(you.page.locator("#checks b")).to_have_text(list(states))


def test_the_browsers_shuffle_matches_the_test_vectors(visit):
    you = visit()
    you.page.goto("/")
    script = """async (each) => {
        const { commitment, shuffled } = await import("/static/js/fairness/shuffle.js");
        const seed = each.server_seed;
        return [commitment(seed), shuffled(seed, each.decks, each.client_seed)];
    }"""
    longest = {"server_seed": "ab" * 32, "decks": 8, "client_seed": ",".join(["x" * 64] * 5)}
    for case in (*cases("shuffles.jsonl"), longest):
        seed = bytes.fromhex(case["server_seed"])
        order = list(shuffled(seed, case["decks"], case["client_seed"]))
        assert you.page.evaluate(script, case) == [commitment(seed), order]


def test_a_solo_player_retires_the_shoe_and_it_checks_out(visit, size):
    you = visit(size)
    you.sit("Las Vegas")
    promised = Table.objects.get().next_commitment
    you.follow("Fairness")
    you.sees(f"Next shoe {promised}", "dialog")
    you.press("Close")
    for _ in range(3):
        play_a_round(you)
    you.follow("Fairness")
    you.sees(f"This shoe {promised}", "dialog")
    you.check_page("fairness")
    you.press("Retire this shoe and check it")
    you.sees("This shoe was dealt fairly.")
    has_checks(you, *["Passed"] * 4)
    you.check_page("shoe")

    with you.page.expect_download() as download:
        you.follow("Download shoe.json")
    assert verify(parse_shoe(json.loads(download.value.path().read_text())), promised)

    stranger = visit()
    stranger.page.goto(you.page.url)
    has_checks(stranger, "Passed", "Passed", "Not checked", "Not checked")


def test_a_players_own_seed_opens_the_next_shoe(visit):
    you = visit()
    you.sit("Single Deck")
    play_a_round(you)
    retire_and_check(you)
    you.follow("Back to the table")
    you.follow("Fairness")
    you.fill(seed="my-own_7")
    you.press("Close")
    play_a_round(you)
    retire_and_check(you)
    you.sees("client seed, my-own_7, went into the shuffle")
    has_checks(you, *["Passed"] * 4)


def test_a_hand_from_the_front_page_says_what_it_could_not_see(visit):
    you = visit()
    you.page.goto("/")
    you.press("Deal a hand")
    if you.button("Stay").is_enabled():
        you.press("Stay")
    retire_and_check(you)
    has_checks(you, "Passed", "Passed", "Not checked", "Passed")


def test_a_server_that_swaps_the_shoe_and_drops_the_seed_is_caught(visit, monkeypatch):
    you = visit()
    you.sit("Las Vegas")
    Table.objects.update(next_seed=new_seed())
    monkeypatch.setattr("games.services.table.shoes.join_client_seeds", lambda seeds: "mine")
    play_a_round(you)
    retire_and_check(you)
    you.sees("This shoe does not check out.")
    has_checks(you, "Passed", "Passed", "Failed", "Failed")


@pytest.mark.parametrize(
    ("changed", "cause"),
    [("card", "Card 1 differs"), ("seed", "server seed"), ("dealt", "differs")],
)
def test_a_changed_seed_or_card_fails_both_checks(visit, changed, cause):
    you = visit()
    you.sit("Las Vegas")
    play_a_round(you)
    retire_and_check(you)
    if changed == "card":
        cards = Round.objects.get().cards
        Round.objects.update(cards=("2C" if cards[:2] != "2C" else "3C") + cards[2:])
    shoe = you.page.request.get(f"/api/shoes/{Shoe.objects.get().pk}/").json()
    if changed == "seed":
        shoe["server_seed"] = new_seed()
    if changed == "dealt":
        shoe["dealt"] = ("2C" if shoe["dealt"][:2] != "2C" else "3C") + shoe["dealt"][2:]
    you.page.route("**/api/shoes/*/", lambda route: route.fulfill(json=shoe))
    you.page.reload()
    expect(you.page.locator(".check--fail").first).to_contain_text(cause)
    you.check_page(f"shoe-wrong-{changed}")
    with pytest.raises(Mismatch, match=cause):
        verify(parse_shoe(shoe))
