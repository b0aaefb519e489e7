"""Matches in the admin, and what closing and barring do to one."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.engine.moves import parse_move
from games.models import Entrant, Game, LedgerEntry, Match, Round, Shoe
from games.selectors.audit import audit
from games.selectors.matches.standings import match_version
from games.services.matches import ending, entering, hosting
from games.services.moderation import bars
from games.services.moderation.tables import close_table
from games.services.table import play
from tests.conftest import signed_in, with_token
from tests.factories import CasinoFactory, PlayerFactory, play_round
from tests.notation import dollars

ADMIN = "/admin/games/"


@pytest.fixture
def game(db):
    return Game.at(CasinoFactory(slug="las-vegas"))


@pytest.fixture
def duplicate(game, ada, bob):
    match = hosting.open_duplicate_match(ada, game, rounds=3)
    entering.join(match.pk, bob)
    hosting.start(match.pk, ada)
    return match


@pytest.fixture
def table_match(game, ada, bob):
    match = hosting.open_table_match(ada, game, rounds=3)
    entering.join(match.pk, bob)
    hosting.start(match.pk, ada)
    return match


@pytest.fixture
def bar(staff):
    until = timezone.now() + timedelta(days=1)
    return lambda player: bars.bar(player, staff, reason="Rude", until=until)


def table_of(match, player):
    return match.entrants.get(player=player).table


def listed(client, address):
    return list(client.get(ADMIN + address).context["cl"].result_list)


def results(match):
    view = ending.current_match(match.pk, None)
    return view.state, [(each.rank, each.number, each.rounds, each.net) for each in view.standings]


def test_a_match_is_found_by_link_code_name_state_and_kind(as_staff, ada, duplicate, table_match):
    carol = PlayerFactory(username="carol")
    entering.join(duplicate.pk, carol)
    for query in (f"q=/matches/{duplicate.pk}/", f"q={duplicate.code.lower()}", "q=carol"):
        assert listed(as_staff, f"match/?{query}") == [duplicate]
    assert listed(as_staff, "match/?kind=table&state=running") == [table_match]
    assert listed(as_staff, "match/?state=finished") == []
    assert "3 entrants" in as_staff.get(f"{ADMIN}match/{duplicate.pk}/change/").text
    for model, count in {"table": 3, "player": 3, "entrant": 3, "round": 0, "shoe": 0}.items():
        assert len(listed(as_staff, f"{model}/?q={duplicate.pk}")) == count


def test_a_duplicate_matchs_secrets_wait_for_its_end(as_staff, ada, bob, duplicate, stack):
    stack("TS 9H TD 9C")
    play_round(table_of(duplicate, bob), bob, "stand")
    round_ = Round.objects.get()
    stake = LedgerEntry.objects.get(kind="bet")
    searches = ["", "?q=bob", f"?q={duplicate.pk}", f"?q={round_.pk}", f"?q={round_.table_id}"]
    pages = [
        f"{model}/{search}" for model in ("round", "shoe", "ledgerentry") for search in searches
    ]
    pages += [f"round/?outcome=win{more}" for more in ("", f"&table__match={duplicate.pk}")]
    pages += ["match/", "entrant/", "table/", f"entrant/?match={duplicate.pk}"]
    for row in (duplicate, round_, round_.shoe, round_.table, stake, bob.entrants.get()):
        pages.append(f"{row._meta.model_name}/{row.pk}/change/")
    # These ids are looked for as links, because a page that finds nothing repeats what was asked.
    secrets = {
        duplicate.server_seed,
        f"/{round_.pk}/",
        f"/{round_.shoe_id}/",
        "match chips",
        "of spades",
    }

    def shown():
        text = "".join(as_staff.get(ADMIN + page).text for page in pages)
        for ticked in ({}, {"select_across": 1}):
            form = {"action": "export_csv", "_selected_action": round_.pk} | ticked
            for query in ("", "?outcome=win"):
                text += as_staff.post(f"{ADMIN}round/{query}", form).getvalue().decode()
        return {secret for secret in [*secrets, "TS TD"] if secret.lower() in text.lower()}

    assert shown() == set()
    ending.finish(duplicate.pk, ada)
    assert shown() == {*secrets, "TS TD"}
    assert listed(as_staff, f"shoe/?table__match={duplicate.pk}") == [Shoe.objects.get()]


def test_an_undealt_bet_is_on_no_page(as_staff, bob, table_match):
    table = table_of(table_match, bob)
    play.bet(table.pk, bob, dollars(137))
    stake = LedgerEntry.objects.get(kind="bet")
    pages = ["ledgerentry/", "ledgerentry/?player=bob", f"ledgerentry/?bet={stake.bet_id}"]
    pages += ["player/", "table/", "entrant/", f"table/close/?tables={table.pk}"]
    for row in (table_match, table, stake, bob, bob.entrants.get()):
        pages.append(f"{row._meta.model_name}/{row.pk}/change/")
    for page in pages:
        text = as_staff.get(ADMIN + page, follow=True).text
        assert "$137" not in text, page
        assert "$863" not in text, page


def test_a_larger_field_takes_no_more_queries_and_keeps_its_ranks(as_staff, game, duplicate):
    pages = ["match/", "entrant/", f"entrant/?match={duplicate.pk}", "table/"]
    pages.append(f"match/{duplicate.pk}/change/")

    def queries():
        with CaptureQueriesContext(connection) as captured:
            for page in pages:
                assert as_staff.get(ADMIN + page).status_code == 200
        return len(captured)

    queries()
    before = queries()
    for player in PlayerFactory.create_batch(3):
        entering.join(duplicate.pk, player)
        hosting.open_table_match(player, game, computers=1)
    Entrant.objects.filter(match=duplicate, number__gt=2).update(rounds=1)
    assert queries() == before
    standings = listed(as_staff, f"entrant/?match={duplicate.pk}")
    assert [(each.number, each.rank) for each in standings] == [
        (3, 1),
        (4, 1),
        (5, 1),
        (1, 4),
        (2, 4),
    ]
    assert [each.rank for each in listed(as_staff, f"entrant/?match={duplicate.pk}&q=bob")] == [4]


def test_closing_a_table_matchs_table_ends_it(as_staff, as_bob, ada, bob, table_match, stack):
    stack("TS TH 9H TD 7C 9C")
    table = table_of(table_match, ada)
    play.bet(table.pk, ada, dollars(100))
    play.bet(table.pk, bob, dollars(50))
    address = f"{ADMIN}table/close/?tables={table.pk}"
    assert "A table match ends with its table" in as_staff.get(address).text
    as_staff.post(address)
    assert results(table_match) == ("finished", [(1, 1, 1, dollars(100)), (2, 2, 1, dollars(-50))])
    for page in ("/", table.get_absolute_url()):
        assert "Staff closed your table" in as_bob.get(page).text
    assert audit() == []


def test_closing_an_entrants_table_stops_only_them(staff, ada, bob, duplicate, stack):
    stack("TS 9H TD 9C")
    table = table_of(duplicate, bob)
    play_round(table, bob)
    assert "Resume" in signed_in(bob).get("/matches/").text
    close_table(table.pk, staff)
    assert "Resume" not in signed_in(bob).get("/matches/").text
    assert results(duplicate) == ("running", [(1, 2, 1, dollars(50)), (2, 1, 0, 0)])
    assert table.shoes.get().shown_seed is None
    assert signed_in(ada).get(f"/api/tables/{table.pk}/").status_code == 404
    assert ending.current_match(duplicate.pk, bob).you.done
    assert audit() == []


def test_a_table_match_goes_on_without_a_barred_entrant(bar, ada, bob, table_match, stack):
    stack("TS 9H TD 9C " * 3)
    table = table_of(table_match, ada)
    play.bet(table.pk, bob, dollars(200))
    bar(bob)
    for _ in range(3):
        play_round(table, ada, "stand", bet=100)
    assert results(table_match) == ("finished", [(1, 1, 3, dollars(300)), (2, 2, 0, 0)])
    assert [each.player for each in hosting.rematch(table_match.pk, ada).entrants.all()] == [ada]
    assert audit() == []


def test_it_ends_when_only_barred_entrants_have_chips(bar, game, ada, stack):
    stack("TS 9H 6D 9C")
    match = hosting.open_table_match(ada, game, rounds=3, chips=dollars(100))
    others = PlayerFactory.create_batch(2)
    for player in others:
        entering.join(match.pk, player)
    hosting.start(match.pk, ada)
    for player in others:
        bar(player)
    play.bet(table_of(match, ada).pk, ada, dollars(100))
    play.act(table_of(match, ada).pk, ada, parse_move("stand"))
    assert results(match) == ("finished", [(1, 2, 0, 0), (1, 3, 0, 0), (3, 1, 1, dollars(-100))])
    assert audit() == []


def test_a_barred_entrant_can_do_nothing_more_in_any_match(bar, ada, duplicate, stack):
    stack("TS 9H TD 9C")
    table = table_of(duplicate, ada)
    play_round(table, ada, "stand")
    bot = with_token(ada)
    version = match_version(duplicate.pk)
    bar(ada)
    assert match_version(duplicate.pk) != version
    replies = [
        bot.post(f"/api/tables/{table.pk}/bet/", {"amount": dollars(50)}),
        bot.post("/api/matches/daily/join/"),
        bot.post("/api/matches/", {"format": "table", "casino": "las-vegas", "play": False}),
        bot.post(f"/api/matches/{duplicate.pk}/finish/"),
    ]
    for reply in replies:
        assert (reply.status_code, reply.json()["error"]) == (403, "forbidden")
        assert reply.json()["detail"].endswith("Their reason: Rude")
    assert results(duplicate) == ("running", [(1, 1, 1, dollars(50)), (2, 2, 0, 0)])
    assert '"ada"' not in bot.get(f"/api/matches/{duplicate.pk}/").text
    assert audit() == []


def test_a_bar_empties_their_waiting_rooms(bar, game, ada, bob):
    joined = hosting.open_table_match(ada, game)
    entering.join(joined.pk, bob)
    hosted = hosting.open_table_match(bob, game)
    bar(bob)
    assert [each.player for each in joined.entrants.all()] == [ada]
    assert results(joined)[0] == Match.State.OPEN
    assert results(hosted)[0] == Match.State.FINISHED
