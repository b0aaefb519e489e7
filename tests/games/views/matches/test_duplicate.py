import csv
import html
import io
import re
from datetime import timedelta
from random import Random

import pytest
from django.utils.html import strip_tags

from games.display.matches.field import share_of_field, what_the_field_did
from games.display.matches.scores import bets, ordinal
from games.engine.moves import Action, Move
from games.models import Bet, Decision, Entrant, Player, Shoe
from games.selectors.matches.field import ChoiceView, QuestionView
from games.services.matches import ending, entering, hosting
from games.services.table import play
from tests.conftest import signed_in
from tests.factories import PlayerFactory, play_round
from tests.matches import duplicate_match, game_at, stand_through, table_match, table_of

FIVE_AGAINST_NINE = "2S 9H 3D TC TH TD"


def words(reply):
    return " ".join(html.unescape(strip_tags(reply.text)).split())


def listed(reply):
    """The rows of a page's standings: place, name, rounds and given up."""
    rows = re.findall(r"<tr class=.*?</tr>", reply.text)
    cells = (re.findall(r"<t[dh].*?</t[dh]>", row) for row in rows)
    return [tuple(html.unescape(strip_tags(cell)) for cell in row) for row in cells]


def downloaded(client, match):
    text = client.get(f"/matches/{match.pk}/rounds.csv").getvalue().decode("utf-8-sig")
    return list(csv.DictReader(io.StringIO(text)))


def play_at_random(match, player, chance):
    table = table_of(match, player)
    for _ in range(match.rounds):
        view = play.bet(table.pk, player, table.limits.min_bet).view()
        while view.phase != "betting":
            action = chance.choice([each for each in view.you.legal if each != "insure"])
            view = play.act(table.pk, player, Move(Action(action))).view()


def recount(match, player):
    """Each round's actions, cost and net, from the stored rows and with none of the site's sums."""
    rounds = []
    for bet in Bet.objects.filter(table__match=match, wallet__player=player).order_by("pk"):
        decisions = list(Decision.objects.filter(round=bet.round).order_by("number"))
        mistakes = [each.grade for each in decisions if each.kind != each.grade["book"]]
        cost = sum(
            max(each["values"].values()) - each["values"][each["chosen"]] for each in mistakes
        )
        rounds.append((" ".join(each.kind for each in decisions), cost, bet.net))
    return rounds


def test_the_board_and_the_csv_of_thirty_entrants_equal_a_recount(ada, as_ada, client, stack):
    stack(FIVE_AGAINST_NINE)
    players = PlayerFactory.create_batch(30)
    match = duplicate_match(ada, *players, rounds=3, play=False)
    chance = Random(1)
    for player in players:
        play_at_random(match, player, chance)
    assert "30 of 30 finished" in words(client.get(f"/matches/{match.pk}/board/"))
    as_ada.post(f"/matches/{match.pk}/finish/")

    played = {player.username: recount(match, player) for player in players}
    totals = {name: round(sum(cost for _, cost, _ in played[name]), 9) for name in played}
    ranks = {name: 1 + sum(other < totals[name] for other in totals.values()) for name in played}
    in_order = sorted(played, key=ranks.get)
    assert len(set(ranks.values())) > 2
    board = [(str(ranks[name]), name, "3", bets(totals[name])) for name in in_order]
    assert listed(client.get(f"/matches/{match.pk}/board/")) == board
    assert listed(client.get(f"/matches/{match.pk}/")) == board

    rows = downloaded(as_ada, match)
    assert [(row["player"], int(row["rank"]), int(row["round"])) for row in rows] == [
        (name, ranks[name], number) for name in in_order for number in (1, 2, 3)
    ]
    for row in rows:
        actions, cost, net = played[row["player"]][int(row["round"]) - 1]
        costs = [float(each) for each in row["action_costs"].split(" | ") if each]
        assert (row["actions"], float(row["net"])) == (actions, net / 100)
        assert [float(row["given_up"]), sum(costs)] == pytest.approx([cost, cost], abs=1e-5)
        assert float(row["total_given_up"]) == pytest.approx(totals[row["player"]], abs=1e-6)


def test_the_csv_is_the_hosts_after_the_end_and_keeps_names_as_text(
    ada, as_ada, bob, as_bob, stack
):
    stack(FIVE_AGAINST_NINE)
    idle = PlayerFactory(is_guest=True, nickname="=1+1")
    match = duplicate_match(ada, bob, idle, rounds=2, play=False)
    play_round(table_of(match, bob), bob)
    address = f"/matches/{match.pk}/rounds.csv"
    assert "once it is over" in as_ada.get(address, follow=True).text
    ending.finish(match.pk, ada)
    assert "Only the host" in as_bob.get(address, follow=True).text
    columns = ("player", "round", "actions", "best_actions", "left_open")
    assert [[row[name] for name in columns] for row in downloaded(as_ada, match)] == [
        ["bob", "1", "stand", "hit", "yes"],
        ["'=1+1", "", "", "", ""],
    ]


def test_each_round_shows_the_field_beside_the_best_play(ada, as_ada, bob, as_bob, client, stack):
    stack(FIVE_AGAINST_NINE)
    cy = PlayerFactory()
    match = duplicate_match(ada, bob, cy, rounds=2)
    play_round(table_of(match, ada), ada, "hit hit")
    stand_through(match, bob, 1)
    stand_through(match, cy, 1)
    page = f"/matches/{match.pk}/"
    assert "Round by round" not in as_ada.get(page).text
    as_ada.post(f"{page}finish/")

    values = Decision.objects.earliest("pk").grade["values"]
    worth = f"{50 * (values['hit'] - values['stand']):.2f}"
    seen = words(as_bob.get(page))
    assert f"67% stayed; hitting was worth ${worth} more." in seen
    assert "You stayed. That gave up" in seen
    assert "Nobody made a decision in this round." in seen
    assert "You hit, then hit. Right." in words(as_ada.get(page))
    assert "You are unranked" in words(as_ada.get(page))
    [shoe] = re.findall(r'href="(/shoes/[^"]+)"', client.get(page).text)
    assert match.server_seed in client.get(shoe).text


def test_a_running_matchs_pages_do_not_depend_on_anothers_cards(
    ada, bob, as_bob, stack, time_machine
):
    time_machine.move_to("2030-01-01 12:00Z", tick=False)
    stack(FIVE_AGAINST_NINE)
    match = duplicate_match(ada, bob, rounds=2)
    play_round(table_of(match, ada), ada, "stand")

    def pages():
        replies = [as_bob.get(f"/matches/{match.pk}/{page}") for page in ("", "board/")]
        return [re.sub(r'value="\w{64}"', "", reply.text) for reply in replies]

    before = pages()
    stack.restack(Shoe.objects.get(), "2H 9S 3C TD TS TC")
    assert pages() == before
    for secret in ("deck.svg", match.server_seed, table_of(match, ada).pk):
        assert secret not in "".join(before)


def test_the_page_offers_each_visitor_their_next_step(
    ada, as_ada, bob, as_bob, client, time_machine
):
    match = duplicate_match(ada, bob, rounds=1, play=False)
    page = f"/matches/{match.pk}/"
    steps = ("Join and play", "Play as well", "End the match", 'id="play"', "Download CSV")

    def offered(visitor):
        text = visitor.get(page).text
        return [step for step in steps if step in text]

    assert offered(client) == ["Join and play"]
    assert offered(as_ada) == ["Play as well", "End the match"]
    assert offered(as_bob) == ['id="play"']
    assert match.commitment in client.get(page).text
    stand_through(match, bob, 1)
    assert offered(as_bob) == []
    time_machine.move_to(match.ends_at + timedelta(seconds=1))
    assert [offered(each) for each in (client, as_ada, as_bob)] == [[], ["Download CSV"], []]


def test_bots_cannot_crowd_people_off_the_board(ada, client):
    match = hosting.open_duplicate_match(ada, game_at(), play=False)
    crowd = Player.objects.bulk_create(Player(username=f"p{number}") for number in range(150))
    Entrant.objects.bulk_create(
        Entrant(match=match, number=number + 1, player=player, is_bot=number < 110)
        for number, player in enumerate(crowd)
    )
    board = f"/matches/{match.pk}/board/"
    assert "p149p148" in words(client.get(board))
    hosting.start(match.pk, ada)
    names = [name for _, name, *_ in listed(client.get(board))]
    assert names == [f"p{number}" for number in [*range(110, 135), *range(5)]]
    assert "And 120 more." in words(client.get(board))
    assert len(client.get(board).context["match"].standings) == 60, "It reads only the leaders."


def test_the_board_answers_a_poll_only_after_a_change(ada, bob, client):
    match = duplicate_match(ada)
    board = f"/matches/{match.pk}/board/"
    seen = {"X-Match-Version": client.get(board).context["match"].version}
    assert client.get(board, headers=seen).status_code == 204
    entering.join(match.pk, bob)
    assert "bob" in client.get(board, headers=seen).text


def test_a_match_that_was_called_off_has_no_board(ada, as_ada):
    match = hosting.open_duplicate_match(ada, game_at())
    ending.finish(match.pk, ada)
    assert as_ada.get(f"/matches/{match.pk}/board/").url == f"/matches/{match.pk}/"


def test_a_table_match_has_no_board(ada, bob, client):
    match = table_match(ada, bob)
    assert client.get(f"/matches/{match.pk}/board/").url == f"/matches/{match.pk}/"


def test_a_mistake_can_be_tried_again_by_its_maker_alone(ada, as_ada, bob, client, stack):
    stack(FIVE_AGAINST_NINE)
    match = duplicate_match(ada, bob, rounds=1)
    stand_through(match, bob, 1)
    as_bob = signed_in(bob)
    page = f"/matches/{match.pk}/"
    [again] = re.findall(r'href="([^"]+)">Try again', as_bob.get(page).text)
    assert f'href="{page}#mistakes"' in as_bob.get(again, {"answer": "hit"}).text
    for _ in ("while it runs", "after the end"):
        assert [each.get(again).status_code for each in (as_ada, client)] == [404, 404]
        ending.finish(match.pk, ada)


@pytest.mark.parametrize(
    ("best", "book", "cents", "sentence"),
    [
        ("stand", "stand", 0, "62% stayed, which was the best play."),
        ("hit", "hit", 110, "62% stayed; hitting was worth $1.10 more."),
        ("split", "split", 110, "62% stayed; splitting was worth about $1.10 more."),
        (
            "hit",
            "stand",
            0,
            "62% stayed, as basic strategy says; "
            "with these very cards, hitting was worth under a cent more.",
        ),
    ],
)
def test_the_field_in_a_sentence(best, book, cents, sentence):
    stayed = ChoiceView(Action.STAND, entrants=62, share=0.62, value=0, behind_best=cents)
    question = QuestionView(Action(best), Action(book), approximate=True, choices=[stayed])
    assert what_the_field_did(question) == sentence


def test_rounding_never_hides_a_mistake_or_a_dissenter():
    assert [bets(each) for each in (0, 0.0004, 0.2146)] == ["0", "<0.001", "0.215"]
    shares = [share_of_field(each) for each in (0, 0.002, 0.618, 0.998, 1)]
    assert shares == ["0%", "1%", "62%", "99%", "100%"]


def test_places_in_words():
    places = [ordinal(rank) for rank in (1, 2, 3, 4, 11, 22, 113, 1001)]
    assert places == ["1st", "2nd", "3rd", "4th", "11th", "22nd", "113th", "1,001st"]
