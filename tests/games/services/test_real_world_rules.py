"""No hole card, and aces resplit or hit, from the table through to the review and the exports."""

import json

import pytest
from django.template.loader import render_to_string

from games.display.story import tell
from games.engine.records import replay
from games.engine.rules import Rules
from games.engine.verification import parse_shoe, verify
from games.models import Round, Table
from games.selectors.audit import audit
from games.selectors.coach.grading import unseen_at
from games.selectors.coach.mistakes import recent_mistakes
from games.selectors.contributions import contribution_of_cards
from games.selectors.public.round import load_round
from games.selectors.public.table import read_table
from games.services import coach
from games.strategy.position import ranks_of, unseen_after
from tests.conftest import with_token
from tests.factories import TableFactory, play_round
from tests.notation import dollars

DOUBLE_INTO_BLACKJACK = "9S TH 2D KC AH"
THREE_ACES = "AS 9H AD TC AH KS 9D 5C"


@pytest.fixture
def european(ada):
    return TableFactory(player=ada, casino="european")


@pytest.fixture
def strip(ada):
    return TableFactory(player=ada, casino="vegas-strip")


def test_the_dealer_has_one_card_until_the_turns_are_over(ada, european, stack):
    stack(DOUBLE_INTO_BLACKJACK)
    api = with_token(ada)
    dealt = api.post(f"/api/tables/{european.pk}/bet/", {"amount": 1000}).json()["round"]
    assert dealt["dealer"] == {"cards": ["TH"], "total": 10}
    ended = api.post(f"/api/tables/{european.pk}/act/", {"action": "double"}).json()["round"]
    assert ended["dealer"] == {"cards": ["TH", "AH"], "total": 21}
    assert ended["seats"][0]["net"] == replay(ended["record"]).seats[0].net == -2000
    assert audit() == []


def test_the_story_has_no_face_down_card(ada, european, stack):
    stack(DOUBLE_INTO_BLACKJACK)
    assert tell(play_round(european, ada, "double").round)[2:] == [
        "You draw the 2 of diamonds: 11.",
        "You double, staking another $10.",
        "You draw the king of clubs: 21.",
        "The dealer draws the ace of hearts: blackjack.",
        "You: lose \u2212$20.",
    ]


def test_doubling_eleven_against_a_ten_is_a_mistake_to_try_again(ada, as_ada, european, stack):
    stack(DOUBLE_INTO_BLACKJACK)
    play_round(european, ada, "double", bet=100)
    (mistake,) = recent_mistakes(ada)
    assert (mistake.grade.best, mistake.grade.book, mistake.cost) == ("hit", "hit", 252)
    assert "There is no hole card." in as_ada.get(f"/learn/mistakes/{mistake.id}/").text


def test_every_card_of_a_round_is_shown_and_counted_even_after_a_bust(ada, european, stack):
    first = "TS 5H 6D KC 2H"
    stack(f"{first} 4S 9H 3D")
    assert unseen_at(play_round(european, ada, "hit").round) == unseen_after(
        6, ranks_of(first.split())
    )
    shown = ranks_of(f"{first} 4S 9H 3D".split())
    assert unseen_at(play_round(european, ada).round) == unseen_after(6, shown)


def test_insurance_is_graded_at_the_offer_and_paid_at_the_end(ada, european, stack):
    stack("TS AH 6D KC QH")
    round_ = play_round(european, ada, "insure:5000 hit", bet=100).round
    assert round_.actions[0].grade.cost == pytest.approx((1 - 3 * 95 / 309) / 2)
    assert (round_.seats[0].insurance_net, round_.seats[0].net) == (dollars(100), 0)


@pytest.mark.parametrize(
    ("cards", "actions", "blackjacks"),
    [("TS TH 6D KC AH", "hit", 1), ("AS TH KD AH", "", 1), ("TS TH 9D 5C 6H", "stand", 0)],
)
def test_the_dealers_blackjacks_are_counted_whatever_the_player_did(
    ada, european, stack, cards, actions, blackjacks
):
    stack(cards)
    round_ = play_round(european, ada, actions).round
    assert contribution_of_cards(load_round(round_.id), 0).figures.dealer_blackjacks == blackjacks


def test_a_shoe_without_hole_cards_is_verified_and_its_exports_replay(ada, as_ada, european):
    for _ in range(3):
        view = play_round(european, ada)
        while not view.round.settled:
            action = "decline" if "decline" in view.you.legal else "stand"
            as_ada.post(f"/api/tables/{european.pk}/act/", {"action": action})
            view = read_table(european.pk, ada)
    as_ada.post(f"/api/tables/{european.pk}/retire/")
    shoe = as_ada.get(f"/api/shoes/{view.round.shoe}/").json()
    assert "the rounds hold those cards" in " ".join(verify(parse_shoe(shoe)))
    lines = b"".join(as_ada.get("/history/rounds.jsonl").streaming_content).splitlines()
    net = sum(replay(json.loads(line)).seats[0].net for line in lines)
    assert (len(lines), net) == (3, view.you.balance - dollars(5000))


def test_the_admin_shows_an_open_round_without_a_face_down_card(ada, as_staff, european, stack):
    stack(DOUBLE_INTO_BLACKJACK)
    round_ = play_round(european, ada).round
    page = as_staff.get(f"/admin/games/round/{round_.id}/change/").text
    assert ("No hole card" in page, "face-down card" in page) == (True, False)


def test_standing_on_aces_that_could_be_split_again_is_a_mistake(ada, as_ada, strip, stack):
    stack(THREE_ACES)
    play_round(strip, ada, "split stand")
    (mistake,) = recent_mistakes(ada)
    assert (set(mistake.grade.values), mistake.grade.book) == ({"stand", "split"}, "split")
    assert mistake.grade.cell == "pair1-9"
    again = as_ada.get(f"/learn/mistakes/{mistake.id}/?answer=split")
    assert [each.action for each in again.context["choices"] if each.legal] == ["stand", "split"]
    assert again.context["right"]


def test_a_stand_that_the_wallet_forces_is_hinted_but_not_graded(ada, as_ada, strip, stack):
    stack(THREE_ACES)
    coach.choose(ada, "before", shows_count=False)
    assert play_round(strip, ada, "split", bet=2000).you.legal == ["stand"]
    assert "Best: Stay." in as_ada.get(f"/tables/{strip.pk}/").text
    ended = as_ada.post(f"/api/tables/{strip.pk}/act/", {"action": "stand"}).json()["round"]
    assert [made["grade"] is None for made in ended["actions"]] == [False, True]
    assert ada.bets.get().decision_value == 0
    assert audit() == []


def test_a_round_and_a_table_stored_before_these_rules_play_on_as_before(ada, as_ada, stack):
    stack(THREE_ACES)
    table = TableFactory(player=ada, rules={"max_hands": 4})
    play_round(table, ada)
    stored = Round.objects.get().rules
    for name in ("hole_card", "resplit_aces", "hit_split_aces"):
        del stored[name]
    Round.objects.update(rules=stored)
    Table.objects.update(custom_rules=stored)
    ended = as_ada.post(f"/api/tables/{table.pk}/act/", {"action": "split"}).json()["round"]
    assert [hand["cards"] for hand in ended["seats"][0]["hands"]] == [["AS", "AH"], ["AD", "KS"]]
    assert (ended["settled"], audit()) == (True, [])


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        ({"penetration": 0.004}, "shuffled once 0.4% has been dealt"),
        ({"resplit_aces": True}, "Split aces take one card each."),
        ({"max_hands": 4}, "take one card each, and may not be split again."),
        ({"max_hands": 4, "resplit_aces": True}, "take one card each, but may be split again."),
        ({"max_hands": 3, "hit_split_aces": True}, "split hand, but may not be split again."),
        ({"hole_card": False, "peek": False}, "including what you added to double or split."),
        ({"hole_card": False, "surrender": True}, "but not against an ace."),
    ],
)
def test_the_rules_in_words(rules, words):
    assert words in render_to_string("parts/rule_list.html", {"rules": Rules(**rules)})
