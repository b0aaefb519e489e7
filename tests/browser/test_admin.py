import time

from games.models import Game
from games.selectors.wallet import balance_of
from games.services.matches import entering, hosting
from games.services.nicknames import set_nickname
from games.services.table import seating
from games.services.wallet import adjust
from tests.factories import PASSWORD, CasinoFactory, TableFactory, play_round
from tests.notation import dollars


def log_in(boss, path):
    boss.page.goto(path)
    boss.fill(username="boss", password=PASSWORD)
    boss.press("Log in")


def test_a_double_click_on_adjust_pays_once(visit, staff, ada, monkeypatch):
    boss = visit()
    log_in(boss, "/admin/games/ledgerentry/add/?player=ada")
    boss.fill(amount="100", reason="A prize")
    sent = []
    boss.page.on("request", lambda request: sent.append(request.method))

    def slowly(*args, **kwargs):
        time.sleep(1)
        return adjust(*args, **kwargs)

    # The second click must land while the first is still unanswered.
    monkeypatch.setattr("games.admin.ledger.adjust", slowly)
    boss.button("Adjust").evaluate(
        "(each) => { each.click(); setTimeout(() => each.click(), 300) }"
    )
    boss.sees("The balance is now")
    assert sent.count("POST") == 2
    boss.sees("Adjustment +$100 for ada. The balance is now $5,100.", ".messagelist")
    assert balance_of(ada) == dollars(5100)


def test_a_pasted_link_leads_to_its_round(visit, size, staff, ada, table, stack, live_server):
    stack("TS 9H TD 9C")
    round_id = play_round(table, ada, "stand").round.id
    boss = visit(size)
    log_in(boss, "/admin/games/round/")
    boss.fill(q=f"{live_server.url}/rounds/{round_id}/?step=2")
    boss.press("Search")
    boss.check_page("admin-search")
    boss.follow(round_id)
    boss.sees("The casino’s own")
    boss.check_page("admin-found")
    boss.follow(str(table))
    boss.check_page("admin-table")


def test_a_table_is_closed_and_a_player_barred(visit, size, staff, ada, bob):
    shared = TableFactory(player=ada, seats=5, listed=True, computers=1)
    seating.join(shared.pk, bob)
    set_nickname(bob, "Wwwwwwwwwwwwwwww")
    TableFactory(player=ada, casino="classic")
    boss = visit(size)
    log_in(boss, "/admin/games/table/")
    boss.check_page("admin-tables")
    boss.follow("bob")
    boss.follow("Rename and bar")
    boss.fill(reason="An offensive nickname, after being asked twice to change it.")
    boss.check_page("admin-bar")
    boss.press("Rename and bar")
    boss.sees("This player is now Player-", ".messagelist")
    boss.check_page("admin-barred")
    boss.follow("Players")
    boss.check_page("admin-players")

    barred = visit(size, timezone_id="Asia/Tokyo")
    barred.page.goto("/account/sign-in/")
    barred.fill(username="bob", password=PASSWORD)
    barred.press("Sign in")
    barred.sees("(Asia/Tokyo). Their reason: An offensive nickname")
    barred.check_page("barred-lobby")
    barred.page.goto(shared.get_absolute_url())
    barred.sees("Staff have barred you")
    barred.check_page("barred-table")

    boss.page.goto(f"/admin/games/table/{shared.pk}/change/")
    boss.check_page("admin-open-table")
    boss.follow("Close table")
    boss.check_page("admin-close")
    boss.press("Close this table")
    boss.sees("Closed 1 table.", ".messagelist")


def test_a_match_leads_to_its_entrants(visit, size, staff, ada, bob):
    match = hosting.open_duplicate_match(ada, Game.at(CasinoFactory(slug="las-vegas")))
    set_nickname(bob, "Wwwwwwwwwwwwwwww")
    entering.join(match.pk, bob)
    boss = visit(size)
    log_in(boss, "/admin/games/match/")
    boss.check_page("admin-matches")
    boss.follow(match.pk)
    boss.sees("Hidden until the match is finished")
    boss.check_page("admin-match")
    boss.follow("2 entrants")
    boss.check_page("admin-entrants")
