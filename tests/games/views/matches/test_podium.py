import re

import pytest

from games.display.matches.stacks_chart import BADGE_GAP, spread_out
from games.models import Match
from games.services.matches import ending, hosting
from tests.matches import bet_and_stand, stand_through, table_match, table_of
from tests.notation import dollars

from .pages import open_page, page_of, press, words_on

# The dealer has 19. Ada stands on 20, and Bob on 12.
ADA_WINS = "TS TH 9C TD 2H TC"


@pytest.fixture
def finished(ada, bob, stack):
    stack(ADA_WINS)
    match = table_match(ada, bob, rounds=1)
    bet_and_stand(match, {ada: 100, bob: 50})
    return match


def steps_on(client, match):
    podium = client.get(f"/matches/{match.pk}/").context["podium"]
    return {step.rank: [each.label for each in step.standings] for step in podium.steps}


def test_the_winner_and_the_best_decisions_are_named(finished, as_ada, as_bob):
    assert "You win!" in page_of(as_ada, finished)
    page = page_of(as_bob, finished)
    assert "ada wins!" in page
    assert "Best decisions ada 1 decision, and not one mistake." in page
    assert "Round ada bob Start $1,000 $1,000 1 $1,100 $950" in page


def test_the_amounts_in_a_sentence_add_up_to_the_result(finished, client):
    sentences = re.search(
        r"Lost \$50\. Bad luck took \$(\S+)\. The house edge took \$(\S+)\. "
        r"Straying from basic strategy cost \$(\S+)\.",
        page_of(client, finished),
    )
    assert sum(map(float, sentences.groups())) == pytest.approx(50)


def test_the_chart_draws_the_winner_up_and_the_loser_down(finished, client):
    chart = client.get(f"/matches/{finished.pk}/").context["chart"]
    depths = {tick.label: tick.position for tick in chart.y_ticks}
    start = f"0.0,{depths['$1k']}"
    assert [line.points for line in chart.lines] == [
        f"{start} 100.0,{depths['$1.1k']}",
        f"{start} 100.0,{depths['$950']}",
    ]


@pytest.mark.parametrize("depth", [0, 50, 100])
def test_five_who_tie_each_have_their_badge_on_the_chart(depth):
    badges = spread_out([depth] * 5)
    assert badges == [badges[0] + BADGE_GAP * place for place in range(5)]
    assert 0 <= badges[0] <= depth <= badges[-1] <= 100


def test_a_tie_shares_its_step(ada, bob, staff, as_bob, stack):
    stack("TS TH 9D 9C TD KH 9H TC")
    match = table_match(ada, bob, staff, rounds=1)
    bet_and_stand(match, {ada: 50, bob: 50, staff: 50})
    assert steps_on(as_bob, match) == {1: ["ada", "bob"], 3: ["boss"]}
    assert "You and ada share the win" in page_of(as_bob, match)


def test_a_host_who_ends_it_while_ahead_has_no_step(ada, bob, client, stack):
    stack(ADA_WINS)
    match = table_match(ada, bob)
    bet_and_stand(match, {ada: 100, bob: 50})
    ending.finish(match.pk, ada)
    assert steps_on(client, match) == {1: ["bob"]}
    page = page_of(client, match)
    assert "It ended after round 1." in page
    assert "The host ended the match early, and so is unranked." in page


def test_a_bot_stands_on_no_step_beside_people(finished, ada, client):
    finished.entrants.filter(player=ada).update(is_bot=True)
    assert steps_on(client, finished) == {1: ["bob"]}
    assert "Bots are ranked apart." in page_of(client, finished)


def test_a_match_without_stakes_has_a_podium_too(ada, client):
    match = table_match(ada, casino="classic", rounds=1, computers=1, chips=dollars(0))
    stand_through(match, ada, rounds=1)
    assert "Broke even. Luck made no difference." in page_of(client, match)


def test_a_match_with_no_round_has_no_winner(ada, bob, as_bob):
    match = table_match(ada, bob)
    ending.finish(match.pk, ada)
    assert "No round was played" in page_of(as_bob, match)
    at_the_table = words_on(as_bob.get(table_of(match, bob).get_absolute_url()))
    assert "The match ended before a deal here. See the match" in at_the_table


def test_everyone_is_led_to_the_one_rematch(finished, ada, bob, as_ada, as_bob, client):
    poll = open_page(as_ada, finished)
    for _ in range(2):
        assert "Start the match" in press(as_bob, finished, "rematch")
    assert "There is a rematch." in words_on(poll())
    rematch = Match.objects.get(rematch_of=finished)
    assert f"/matches/{rematch.pk}/" in client.get(f"/matches/{finished.pk}/").text
    hosting.start(rematch.pk, bob)
    late = as_ada.post(f"/matches/{finished.pk}/rematch/")
    assert late.url == table_of(rematch, ada).get_absolute_url()


def test_an_onlooker_cannot_ask_for_a_rematch(finished, as_staff):
    assert "Only those who were in this match" in press(as_staff, finished, "rematch")
    assert Match.objects.count() == 1


def test_players_with_the_same_initial_have_different_marks_on_the_chart(ada, client):
    match = table_match(ada, rounds=1, computers=2)
    bet_and_stand(match, {ada: 50})
    chart = client.get(f"/matches/{match.pk}/").context["chart"]
    marks = {line.standing.number: line.mark for line in chart.lines}
    assert marks == {1: "A", 2: "C2", 3: "C3"}


def test_the_award_does_not_claim_to_have_beaten_a_flawless_computer(ada, client, stack):
    stack("2S TH 9C TD KH TC")
    match = table_match(ada, rounds=1, computers=1)
    bet_and_stand(match, {ada: 50})
    assert "the least of the people who made a decision." in page_of(client, match)
