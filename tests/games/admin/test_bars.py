"""The one action that renames a player, frees their seats and bars them."""

import contextlib
from datetime import UTC, datetime, timedelta
from functools import partial
from zoneinfo import ZoneInfo

import pytest
from axes.models import AccessAttempt
from django.contrib.admin.models import LogEntry
from django.test import Client
from django.utils import timezone

from games.engine.errors import Invalid
from games.engine.moves import parse_move
from games.live import pushes
from games.models import Player, Seat
from games.selectors.wallet import balance_of
from games.services import accounts
from games.services.errors import Forbidden
from games.services.moderation import bars
from games.services.nicknames import set_nickname
from games.services.players import create_guest
from games.services.table import play, seating
from tests.conftest import signed_in, with_token
from tests.factories import PASSWORD, PlayerFactory, TableFactory, clerk_with, play_round
from tests.forms import Browser
from tests.notation import dollars
from tests.threads import at_once

YEAR = timezone.now().year + 2
END = datetime(YEAR, 3, 1, tzinfo=UTC)
FORM = {"reason": "<b>Rude</b> {name}", "until": f"{YEAR}-03-01"}
NOTICE = f"Staff have barred you until 1 March {YEAR} at 00:00 (UTC). Their reason: "
IN_TOKYO = f"until 1 March {YEAR} at 09:00 (Asia/Tokyo)"
ESCAPED = "&lt;b&gt;Rude&lt;/b&gt; {name}"


@pytest.fixture
def troll(db):
    return PlayerFactory(username="Trollface", nickname="Grumpkin")


@pytest.fixture
def shared(troll, bob):
    table = TableFactory(player=bob, seats=3, listed=True)
    seating.join(table.pk, troll)
    return table


@pytest.fixture
def bar(staff):
    def bar(player):
        bars.bar(player, staff, reason=FORM["reason"], until=END)
        player.refresh_from_db()

    return bar


def address(player, verb="bar"):
    return f"/admin/games/player/{player.pk}/{verb}/"


def sign_in(name, password=PASSWORD):
    return Client().post("/account/sign-in/", {"username": name, "password": password}, follow=True)


def test_the_old_names_are_gone_from_everywhere(as_staff, as_bob, troll, bob, shared, stack):
    stack("TS TH 9H TD TC 9C")
    play.bet(shared.pk, bob, dollars(100))
    round_id = play_round(shared, troll).round.id
    for player in (bob, troll):
        play.act(shared.pk, player, parse_move("stand"))
    as_staff.post(f"/admin/games/player/{troll.pk}/change/", {"is_active": "on"})
    sign_in("Trollface", "wrong")
    attempt = AccessAttempt.objects.get()
    of_players = ["/", shared.get_absolute_url(), f"/api/tables/{shared.pk}/"]
    of_players += [f"/rounds/{round_id}/", f"/api/rounds/{round_id}/"]
    of_players += ["/api/leaderboard/?board=winnings&min_rounds=1"]
    of_staff = ["", "games/player/", "games/round/", "games/ledgerentry/", "games/table/"]
    of_staff += ["axes/accessattempt/", f"axes/accessattempt/{attempt.pk}/change/"]
    of_staff += [f"games/player/{troll.pk}/history/"]

    def names_them():
        texts = {page: as_bob.get(page).text for page in of_players}
        texts |= {page: as_staff.get(f"/admin/{page}").text for page in of_staff}
        texts["push"] = pushes.read(shared.pk, [bob]).felt
        export = {"action": "export_csv", "_selected_action": round_id}
        texts["export"] = as_staff.post("/admin/games/round/", export).getvalue().decode()
        return {
            place: "trollface" in text.lower() or "Grumpkin" in text
            for place, text in texts.items()
        }

    assert [place for place, is_named in names_them().items() if not is_named] == []
    as_staff.post(address(troll), FORM)
    assert [place for place, is_named in names_them().items() if is_named] == []
    troll.refresh_from_db()
    assert troll.username.startswith("Player-")
    assert as_staff.get("/admin/games/player/?q=trollface").context["cl"].result_list[0] == troll


def test_seats_are_freed_and_settled_as_a_leavers_are(bar, troll, bob, shared, stack):
    stack("TS 9H TD 9C")
    solo = TableFactory(player=troll)
    play_round(solo, troll, bet=100)
    play.bet(shared.pk, troll, dollars(200))
    bar(troll)
    assert not troll.seats.exists()
    assert balance_of(troll) == dollars(5100)
    assert shared.seats.get().player == bob
    lobby = signed_in(troll).get("/").text
    assert "when staff barred you. Your $200 bet was returned." in lobby
    assert "Your last hand there won $100." in lobby
    assert NOTICE + ESCAPED in signed_in(troll).get(solo.get_absolute_url()).text


def test_a_table_that_they_had_left_is_redrawn(bar, troll, shared):
    version = seating.leave(shared.pk, troll).version
    bar(troll)
    shared.refresh_from_db()
    assert shared.version > version


def test_every_page_refuses_them_and_says_why_once(bar, troll, shared):
    browser = signed_in(troll)
    browser.cookies["tz"] = "Asia/Tokyo"
    host_form = browser.get("/host/").context["form"]
    hosting = {field.name: field.value() for field in host_form if field.value() is not None}
    bar(troll)
    table = shared.get_absolute_url()
    forms = {
        "/play/": {},
        "/host/": hosting | {"nickname": "Newname"},
        f"{table}join/": {"nickname": "Newname"},
        f"{table}nickname/": {"nickname": "Newname"},
        f"{table}react/": {"reaction": "nice"},
        "/account/nickname/": {"nickname": "Newname"},
    }
    for page in ("/", "/account/", table):
        assert browser.get(page).text.count(f"{IN_TOKYO}. Their reason: {ESCAPED}") == 1, page
    for path, form in forms.items():
        assert browser.post(path, form, follow=True).text.count(IN_TOKYO) == 1, path
    bet = browser.post(f"{table}bet/", {"amount": "100", "step": "any"})
    assert bet.text.count(IN_TOKYO) == 1
    troll.refresh_from_db()
    assert (troll.nickname, troll.seats.count()) == ("", 0)


def test_the_api_refuses_them_and_still_shows_what_is_theirs(bar, troll, shared):
    bot = with_token(troll)
    bar(troll)
    table = f"/api/tables/{shared.pk}/"
    replies = [
        bot.post("/api/tables/", {"casino": "las-vegas"}),
        bot.post(f"{table}join/"),
        bot.post(f"{table}bet/", {"amount": 10_000}),
        bot.post(f"{table}add-computer/"),
        bot.patch("/api/me/", {"nickname": "Newname"}, "application/json"),
    ]
    for reply in replies:
        assert reply.status_code == 403
        assert reply.json() == {"error": "forbidden", "detail": NOTICE + FORM["reason"]}
    me = bot.get("/api/me/").json()
    assert (me["name"], me["nickname"], me["balance"]) == (troll.username, None, dollars(5000))


def test_a_socket_that_was_open_tells_them_in_their_own_zone(staff, troll, bob, shared):
    bars.bar(troll, staff, reason=FORM["reason"], until=END)
    tokyo = ZoneInfo("Asia/Tokyo")
    theirs, bobs, strangers = pushes.read(shared.pk, [troll, bob, None], (), [tokyo] * 3).controls
    assert f"{IN_TOKYO}. Their reason: {ESCAPED}" in theirs
    assert "Take a seat" not in theirs
    assert "barred" not in bobs + strangers


def test_a_request_that_began_before_the_bar_is_refused(staff, troll, shared):
    bars.bar(troll, staff, reason="Rude", until=END)
    assert not troll.is_barred
    for command in (partial(seating.join, shared.pk), partial(set_nickname, typed="Newname")):
        with pytest.raises(Forbidden, match="Staff have barred you"):
            command(troll)


def test_a_seat_that_a_crash_left_takes_no_bet_and_is_freed_later(troll, shared):
    Player.objects.filter(pk=troll.pk).update(barred_until=END)
    with pytest.raises(Forbidden, match="Staff have barred you"):
        play.bet(shared.pk, troll, dollars(100))
    bars.unseat_barred_players()
    assert not troll.seats.exists()
    assert shared.seats.count() == 1


def test_sitting_down_while_being_barred_leaves_no_seat(transactional_db, staff, troll):
    def join(table):
        with contextlib.suppress(Forbidden):
            seating.join(table.pk, troll)

    joins = [partial(join, table) for table in TableFactory.create_batch(4, seats=2)]
    at_once([*joins, partial(bars.bar, troll, staff, reason="Rude", until=END)])
    assert not Seat.objects.filter(player=troll).exists()


def test_a_barred_guest_cannot_sign_up(bar):
    guest = create_guest()
    browser = signed_in(guest)
    bar(guest)
    form = {"username": "fresh", "password1": PASSWORD, "password2": PASSWORD}
    assert NOTICE in browser.post("/account/sign-up/", form).text
    guest.refresh_from_db()
    assert guest.is_guest
    assert guest.username.startswith("Guest-")


def test_the_bar_ends_by_itself(bar, troll, shared, monkeypatch):
    bar(troll)
    monkeypatch.setattr(timezone, "now", lambda: END - timedelta(seconds=1))
    with pytest.raises(Forbidden):
        seating.join(shared.pk, troll)
    monkeypatch.setattr(timezone, "now", lambda: END)
    assert seating.join(shared.pk, troll).you
    assert "Staff have barred" not in signed_in(troll).get("/").text


def test_a_bar_is_logged_once_and_can_be_changed_and_lifted(staff, troll, shared):
    boss = Browser(staff)
    boss.cookies["tz"] = "Asia/Tokyo"
    form = boss.form(address(troll), **FORM)
    pages = [boss.post(address(troll), form, follow=True).text for _ in range(2)]
    troll.refresh_from_db()
    name = troll.username
    assert troll.barred_until == END - timedelta(hours=9)
    assert all(f"This player is now {name}" in page and ESCAPED in page for page in pages)
    assert list(boss.get("/admin/games/player/?bar=barred").context["cl"].result_list) == [troll]

    boss.post(address(troll), boss.form(address(troll), **FORM | {"reason": "Ruder"}))
    lift = address(troll, "lift")
    form = boss.form(lift)
    assert all("is lifted" in boss.post(lift, form, follow=True).text for _ in range(2))
    assert "is not barred" in boss.get(lift, follow=True).text
    troll.refresh_from_db()
    assert troll.username == name
    assert seating.join(shared.pk, troll).you
    entries = LogEntry.objects.filter(user=staff, object_id=troll.pk).order_by("pk")
    assert [entry.change_message.split(": ")[-1] for entry in entries] == [
        FORM["reason"],
        "Ruder",
        "Lifted the bar.",
    ]
    assert ESCAPED in boss.get(address(troll, "history")).text


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"reason": " "}, "This field is required."),
        ({"reason": "x" * 201}, "at most 200 characters"),
        ({"until": "soon"}, "Enter a valid date."),
        ({"until": "2001-01-01"}, "Choose tomorrow or a later day."),
        ({"until": "9999-12-31"}, "Choose a day within 100 years."),
    ],
)
def test_a_bad_form_changes_nothing_and_keeps_what_was_typed(as_staff, troll, change, said):
    page = as_staff.post(address(troll), FORM | change).text
    assert said in page
    assert f'value="{(FORM | change)["until"]}"' in page
    assert Player.objects.get(pk=troll.pk).username == "Trollface"


def test_who_may_bar_whom(as_staff, staff, troll, bob):
    clerk = clerk_with("view_player", "bar_player")
    colleague = clerk_with("view_player", "change_player")
    accounts.delete_account(bob)
    refusals = [
        (staff, staff, "You cannot bar yourself"),
        (clerk, clerk, "You cannot bar yourself"),
        (clerk, colleague, "Only a superuser"),
        (clerk, staff, "Only a superuser"),
        (staff, bob, "This account is deleted"),
    ]
    for actor, target, said in refusals:
        for verb in ("bar", "lift"):
            page = signed_in(actor).post(address(target, verb), FORM, follow=True).text
            assert said in page
            assert "Rename and bar" not in page
    for verb in ("bar", "lift"):
        assert signed_in(colleague).post(address(troll, verb), FORM).status_code == 403
    assert not LogEntry.objects.exists()
    signed_in(clerk).post(address(troll), FORM)
    as_staff.post(address(clerk), FORM)
    signed_in(clerk).post(address(clerk, "lift"))
    assert set(Player.objects.filter(barred_until=END)) == {troll, clerk}


def test_the_old_username_signs_them_in_and_tells_them_the_new_one(bar, troll):
    code = accounts.replace_recovery_code(troll)
    bar(troll)
    assert f"changed your username to {troll.username}." in sign_in("trollFACE").text
    assert "changed your username" not in sign_in(troll.username).text
    assert "do not match" in sign_in("Grumpkin").text
    form = {
        "username": "Trollface",
        "code": code,
        "password1": "new pass 8",
        "password2": "new pass 8",
    }
    assert "Your password is changed" in Client().post("/account/recover/", form).text


def test_both_usernames_share_one_count_of_wrong_passwords(bar, troll):
    sign_in("Trollface", "wrong")
    bar(troll)
    for name in ("Trollface", troll.username) * 2:
        sign_in(name, "wrong")
    assert sign_in("Trollface").status_code == sign_in(troll.username).status_code == 429


def test_the_old_names_cannot_be_taken_again(bar, staff, troll, bob):
    bar(troll)
    bars.lift_bar(troll, staff)
    troll.refresh_from_db()
    takings = [
        partial(accounts.sign_up, None, "Trollface", PASSWORD),
        partial(accounts.sign_up, None, "tr0ll_face", PASSWORD),
        partial(set_nickname, bob, "Troll Face"),
        partial(set_nickname, troll, "GRUMPKIN!"),
    ]
    for take in takings:
        with pytest.raises(Invalid, match="Staff have withdrawn that name"):
            take()
    set_nickname(bob, "Grumpkin")
    assert Player.objects.get(pk=bob.pk).nickname == "Grumpkin"
