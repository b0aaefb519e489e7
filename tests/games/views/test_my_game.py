from html import unescape

import pytest

from games.display.placard import placard_lines
from games.engine.bet_limits import BetLimits
from games.forms.game import answers_for
from games.models import Casino, Game, MyGame, Player, Round, Table
from games.models.table import MAX_OPEN_TABLES
from games.selectors.my_game import game_of
from games.services.wallet import adjust
from tests.factories import TableFactory, play_round
from tests.forms import Browser
from tests.notation import dollars

pytestmark = pytest.mark.usefixtures("db")


def answers(slug, **changes):
    return answers_for(Game.at(Casino.objects.get(slug=slug))) | changes


def choose(client, slug, **changes):
    return client.post(f"/my-game/{slug}/", answers(slug, **changes), follow=True)


def test_play_opens_vegas_strip_until_another_game_is_chosen(client):
    client.post("/play/")
    assert "Your game is now European: $10 to $1,000." in choose(client, "european").text
    client.post("/play/")
    tables = Table.objects.order_by("opened_at")
    assert [table.game.name for table in tables] == ["Vegas Strip", "European"]


def test_only_saving_makes_a_guest(client):
    client.get("/my-game/")
    choose(client, "vegas-strip", preview="")
    choose(client, "vegas-strip", min_bet="0")
    assert not Player.objects.exists()
    choose(client, "vegas-strip", min_bet="1", max_bet="")
    assert game_of(Player.objects.get(is_guest=True)).limits == BetLimits(100, None)


def test_no_casino_comes_out_as_custom(as_ada, ada):
    idle_rules = {"insurance": False, "even_money": True, "hole_card": False, "peek": False}
    Casino.objects.create(slug="odd", min_bet=0, rules=idle_rules)
    Casino.objects.create(slug="free", min_bet=0, max_bet=0)
    for casino in Casino.objects.all():
        as_ada.post(f"/my-game/{casino.slug}/", answers(casino.slug))
        assert game_of(ada) == Game.at(casino)


def test_the_preview_is_a_page_that_can_be_reloaded(client):
    page = choose(client, "vegas-strip", blackjack_pays="6:5", preview="")
    assert "6:5 costs you $14 more an hour at $15." in page.text
    assert "At 70 rounds an hour" in page.text
    assert page.request["REQUEST_METHOD"] == "GET"


@pytest.mark.parametrize(
    ("slug", "changes", "said"),
    [
        ("dubai", {"min_bet": ""}, "Enter a minimum bet, from $1."),
        ("classic", {"max_bet": "50"}, "Enter a minimum bet, from $1."),
        ("dubai", {"min_bet": "2.50"}, "whole dollars from $1, and $2.50 is not"),
        ("dubai", {"min_bet": "<lots>"}, "'<lots>' is not an amount"),
        ("dubai", {"decks": "99"}, "Decks: Select a valid choice."),
        ("dubai", {"max_bet": "5"}, "maximum bet of $5 is below the minimum of $500"),
        ("dubai", {"peek": ""}, "does not check for blackjack allows hit and stay alone"),
    ],
)
def test_an_impossible_game_is_refused_with_the_reason(as_ada, slug, changes, said):
    page = choose(as_ada, slug, **changes).text
    assert said in unescape(page)
    assert "<lots>" not in page
    assert "House edge" not in page
    assert not MyGame.objects.exists()


def test_a_game_that_is_out_of_reach_is_kept_and_play_says_why(as_ada, ada):
    short = "The minimum bet at Vegas Strip (custom) is $6,000, and you have $5,000."
    lobby = choose(as_ada, "vegas-strip", min_bet="6000", max_bet="", play="").text
    assert "Your game is now Vegas Strip (custom): $6,000 and up." in lobby
    assert lobby.count(short) == 1
    assert short in as_ada.get("/my-game/").text
    assert as_ada.post("/play/").url == "/"
    assert not ada.seats.exists()


def test_play_leads_to_an_open_round_that_took_the_last_chips(as_ada, ada, stack):
    stack("TS 9H 6D TC")
    choose(as_ada, "vegas-strip", max_bet="", play="")
    table = Table.objects.get()
    play_round(table, ada, bet=5000)
    assert ">Play</button>" in as_ada.get("/").text
    assert as_ada.post("/play/").url == table.get_absolute_url()


def test_a_top_up_at_a_small_table_does_not_say_that_the_chips_ran_out(as_ada, ada, staff):
    adjust(ada, -dollars(4951), "A fine", staff)
    assert "You had under $50, so the house topped you up" in as_ada.get("/").text


def test_changing_again_and_again_keeps_only_the_table_with_an_open_round(as_ada, ada, stack):
    stack("TS 9H 6D TC")
    choose(as_ada, "vegas-strip", min_bet="100", play="")
    first = Table.objects.get()
    play_round(first, ada)
    for min_bet in range(21, 22 + MAX_OPEN_TABLES):
        as_ada.post("/my-game/vegas-strip/", answers("vegas-strip", min_bet=min_bet, play=""))
    minimums = sorted(seat.table.limits.min_bet for seat in ada.seats.all())
    assert minimums == [dollars(min_bet), dollars(100)]
    assert f'href="/tables/{first.pk}/">Resume' in as_ada.get("/").text


def test_saving_the_same_game_keeps_its_table(as_ada):
    for _ in range(2):
        choose(as_ada, "vegas-strip", min_bet="1", play="")
    assert Table.objects.get().closed_at is None


def test_a_form_sent_twice_makes_one_guest_and_one_deal(stack):
    stack("AS 9H KD 7C")
    browser = Browser()
    form = browser.form("/my-game/", **answers("classic", play=""))
    twin = browser.twin()
    replies = [each.post("/my-game/classic/", form) for each in (browser, twin)]
    assert replies[0].url == replies[1].url
    assert (Player.objects.count(), Round.objects.count()) == (1, 1)


def test_a_form_sent_again_after_another_tabs_choice_still_tells_the_truth(ada):
    browser = Browser(ada)
    forms = {slug: browser.form("/my-game/", **answers(slug)) for slug in ("european", "dubai")}
    for slug in ("european", "dubai", "european"):
        browser.post(f"/my-game/{slug}/", forms[slug])
    assert game_of(ada).name == "European"


def test_friends_are_invited_to_the_same_game(as_ada, ada):
    choose(as_ada, "european", min_bet="2", max_bet="", insurance=False)
    assert as_ada.get("/host/").context["game"] == game_of(ada)


def test_friends_are_offered_no_more_seats_than_the_shoe_can_serve(as_ada, ada):
    choose(as_ada, "single-deck", max_hands=4)
    assert as_ada.get("/host/").context["form"]["seats"].value() == 2


@pytest.mark.parametrize(("pays", "is_even"), [("3:2", True), ("6:5", False)])
def test_an_insured_blackjack_is_even_money_only_at_3_to_2(as_ada, ada, pays, is_even):
    table = TableFactory(player=ada, rules={"even_money": True, "blackjack_pays": pays})
    placard = [line.text for line in placard_lines(table.game)]
    assert ("Even money" in placard) == is_even
    assert ("A blackjack may be insured" in placard) != is_even
    assert ("for even money" in as_ada.get(f"/tables/{table.pk}/rules/").text) == is_even


def test_a_table_without_stakes_promises_no_insurance(as_ada, ada):
    table = TableFactory(player=ada, casino="classic", rules={"peek": True, "insurance": True})
    page = as_ada.get(f"/tables/{table.pk}/rules/").text
    assert "No insurance." in page
    assert "<kbd>I</kbd>" not in page


def test_own_limits_are_not_called_custom_rules(as_ada, ada, stack):
    stack("TS 9H TD 9C")
    table = TableFactory(player=ada, limits=BetLimits(dollars(1), None))
    played = play_round(table, ada, "stand").round
    for path in ("/history/", f"/rounds/{played.id}/"):
        assert "custom rules or limits" in as_ada.get(path).text
