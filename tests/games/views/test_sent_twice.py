"""Each of the site's forms, in each of the ways that a second request really comes."""

from functools import partial

import pytest
from axes.models import AccessAttempt
from django.conf import settings
from django.contrib.sessions.models import Session

from games.forms.table import HostForm
from games.models import Game, Player, Receipt, Round, Seat, Table, Token
from games.models.ids import digest
from games.services import accounts
from games.services.table import seating
from tests.factories import PASSWORD, TableFactory, play_round
from tests.forms import Browser, age_receipts, secret_on
from tests.threads import at_once

NEW = "a newer passphrase"
SIGN_UP = "/account/sign-up/"


def after_the_reply(browser, path, form):
    return browser.post(path, form), browser.post(path, form)


def with_the_reply_lost(browser, path, form):
    return browser.twin().post(path, form), browser.post(path, form)


def at_the_same_time(browser, path, form):
    return at_once([partial(each.post, path, form) for each in (browser.twin(), browser)])


@pytest.fixture(params=[after_the_reply, with_the_reply_lost, at_the_same_time])
def twice(request, transactional_db):
    return request.param


def name_of(browser):
    return browser.get("/api/me/").json().get("name")


def sign_up_form(browser, username="grace"):
    return browser.form(SIGN_UP, username=username, password1=NEW, password2=NEW)


def host_form(browser, casino):
    blank = HostForm(start=Game.at(casino))
    values = {field.name: field.value() for field in blank if field.value() not in (None, False)}
    return browser.form(f"/host/{casino.slug}/", **values)


def new_guest():
    browser = Browser()
    browser.post("/play/las-vegas/", browser.form("/"))
    return browser


def assert_one_working_code(replies, username):
    (code,) = {secret_on(reply) for reply in replies}
    assert accounts.is_recovery_code(Player.objects.get(username=username), code)
    assert all("no-store" in reply["Cache-Control"] for reply in replies)
    stored = [list(Receipt.objects.values()), [row.get_decoded() for row in Session.objects.all()]]
    assert code not in str(stored)
    assert NEW not in str(stored)


@pytest.mark.parametrize("arrive", [Browser, new_guest])
def test_sign_up(twice, arrive):
    browser = arrive()
    assert_one_working_code(twice(browser, SIGN_UP, sign_up_form(browser)), "grace")
    assert (name_of(browser), Player.objects.count()) == ("grace", 1)


def test_recover(twice, ada):
    browser = Browser()
    code = accounts.replace_recovery_code(ada)
    form = browser.form(
        "/account/recover/", username="ada", code=code, password1=NEW, password2=NEW
    )
    assert_one_working_code(twice(browser, "/account/recover/", form), "ada")
    assert name_of(browser) == "ada"
    assert not AccessAttempt.objects.exists()


def test_replace_code(twice, ada):
    browser = Browser(ada)
    form = browser.form("/account/code/", password=PASSWORD)
    assert_one_working_code(twice(browser, "/account/code/", form), "ada")


def test_change_password(twice, ada):
    browser = Browser(ada)
    form = browser.form("/account/password/", password=PASSWORD, password1=NEW, password2=NEW)
    replies = twice(browser, "/account/password/", form)
    assert [reply.get("Location") for reply in replies] == ["/account/"] * 2
    assert browser.get("/account/").text.count("Your password is changed") == 1
    assert not AccessAttempt.objects.exists()


@pytest.mark.parametrize("arrive", [Browser, new_guest])
def test_sign_in(twice, ada, arrive):
    browser = arrive()
    form = browser.form("/account/sign-in/", username="ada", password=PASSWORD, next="/history/")
    replies = twice(browser, "/account/sign-in/", form)
    assert [reply.get("Location") for reply in replies] == ["/history/"] * 2
    assert (name_of(browser), Session.objects.count()) == ("ada", 1)


@pytest.mark.parametrize(
    ("path", "message"),
    [("/account/sign-out/", "You are signed out"), ("/account/delete/", "Your account is deleted")],
)
def test_sign_out_and_delete(twice, ada, path, message):
    browser = Browser(ada)
    replies = twice(browser, path, browser.form("/account/", password=PASSWORD))
    assert [reply.get("Location") for reply in replies] == ["/"] * 2
    assert browser.get("/").text.count(message) == 1
    assert name_of(browser) is None


def test_make_and_revoke_a_token(twice, ada):
    browser = Browser(ada)
    replies = twice(browser, "/account/", browser.form("/account/", label="bot"))
    (token,) = {secret_on(reply) for reply in replies}
    assert Token.objects.get().digest == digest(token)
    assert token not in str(Receipt.objects.values().get())
    twice(browser, f"/account/tokens/{Token.objects.get().pk}/revoke/", browser.form("/account/"))
    assert browser.get("/account/").text.count("The token is revoked") == 1


@pytest.mark.parametrize("is_known", [True, False])
def test_host(twice, table, bob, is_known):
    browser = Browser(bob if is_known else None)
    replies = twice(browser, "/host/las-vegas/", host_form(browser, table.casino))
    hosted = Table.objects.exclude(pk=table.pk).get()
    assert [reply.url for reply in replies] == [hosted.get_absolute_url()] * 2
    assert hosted.seats.get().player.username == name_of(browser)


@pytest.mark.parametrize("path", ["/play/las-vegas/", "/account/guest/"])
def test_a_newcomer_plays(twice, path):
    browser = Browser()
    first, second = twice(browser, path, browser.form("/"))
    assert first.url == second.url
    assert name_of(browser) == Player.objects.get().username


def test_a_newcomer_joins(twice, ada):
    table = TableFactory(player=ada, casino="las-vegas", seats=3)
    browser = Browser()
    twice(browser, f"/tables/{table.pk}/join/", browser.form("/"))
    assert table.seats.exclude(player=ada).get().player.username == name_of(browser)


def test_play_deals_one_hand_even_if_it_is_over_at_once(twice, stack):
    stack("AS 9H KD 7C")
    browser = Browser()
    twice(browser, "/play/classic/", browser.form("/"))
    assert Round.objects.count() == 1


def test_retire(twice, ada, table, stack):
    stack("TS 9H KD TC")
    shoe = play_round(table, ada, "stand").round.shoe
    browser = Browser(ada)
    replies = twice(browser, f"/tables/{table.pk}/retire/", browser.form("/account/"))
    assert [reply.url for reply in replies] == [f"/shoes/{shoe}/"] * 2


def test_a_new_client_seed_does_not_make_a_new_form(db, stack):
    stack("AS 9H KD 7C")
    browser = Browser()
    form = browser.form("/")
    for seed in ("one", "two"):
        browser.post("/play/classic/", form | {"client_seed": seed})
    assert Round.objects.count() == 1


@pytest.mark.parametrize("path", ["/play/classic/", "/play/las-vegas/", "/host/las-vegas/"])
def test_the_same_form_seats_again_one_who_has_left(table, bob, path):
    browser = Browser(bob)
    form = host_form(browser, table.casino)
    browser.post(path, form)
    seating.leave(bob.seats.get().table_id, bob)
    assert browser.post(path, form).url.startswith(bob.seats.get().table.get_absolute_url())


@pytest.mark.parametrize("arrive", [Browser, new_guest])
@pytest.mark.parametrize("second_name", ["hopper", "grace"])
@pytest.mark.parametrize("cookies", ["new", "old", "at once"])
def test_two_tabs_make_one_account(transactional_db, arrive, second_name, cookies):
    browser = arrive()
    forms = [sign_up_form(browser), sign_up_form(browser, second_name)]
    tabs = [browser, browser if cookies == "new" else browser.twin()]
    sends = [
        partial(tab.post, SIGN_UP, form, follow=True) for tab, form in zip(tabs, forms, strict=True)
    ]
    replies = at_once(sends) if cookies == "at once" else [send() for send in sends]
    (refused,) = [reply for reply in replies if 'id="secret"' not in reply.text]
    assert f"already signed up as {Player.objects.get().username}" in refused.text


def test_the_next_person_at_the_browser_can_sign_up(db):
    browser = Browser()
    browser.post(SIGN_UP, sign_up_form(browser))
    browser.post("/account/sign-out/", browser.form("/account/"))
    assert secret_on(browser.post(SIGN_UP, sign_up_form(browser, "hopper")))


def test_a_newcomers_two_tabs_make_one_guest_but_not_for_long(db):
    browser = Browser()
    for casino in ("las-vegas", "classic"):
        form = browser.form("/")
        browser.twin().post(f"/play/{casino}/", form)
    assert (Player.objects.count(), Seat.objects.count()) == (1, 2)
    age_receipts(minutes=2)
    browser.post("/play/las-vegas/", browser.form("/"))
    assert Player.objects.count() == 2


def test_a_newcomers_old_cookies_do_not_open_the_account_that_they_went_on_to_make(db):
    browser = Browser()
    form = browser.form("/")
    copy = browser.twin()
    browser.post("/play/las-vegas/", form)
    browser.post(SIGN_UP, sign_up_form(browser))
    copy.post("/play/las-vegas/", form)
    assert name_of(copy).startswith("Guest-")


def sign_out(browser, copy, form):
    browser.post("/account/sign-out/", browser.form("/account/"))


def change_the_password(browser, copy, form):
    accounts.change_password(Player.objects.get(), PASSWORD)


def wait_a_quarter_hour(browser, copy, form):
    age_receipts(minutes=16)


def lack_the_password(browser, copy, form):
    form.update(password1=PASSWORD, password2=PASSWORD)


def lack_the_csrf_cookie(browser, copy, form):
    copy.cookies["XSRF-TOKEN"] = "a" * 32


def lack_the_guests_cookie(browser, copy, form):
    del copy.cookies[settings.SESSION_COOKIE_NAME]


@pytest.mark.parametrize(
    "spoil",
    [
        sign_out,
        change_the_password,
        wait_a_quarter_hour,
        lack_the_password,
        lack_the_csrf_cookie,
        lack_the_guests_cookie,
    ],
)
def test_a_replayed_sign_up_is_no_way_in(db, spoil):
    browser = new_guest()
    form = sign_up_form(browser)
    copy = browser.twin()
    code = secret_on(browser.post(SIGN_UP, form))
    spoil(browser, copy, form)
    assert code not in copy.post(SIGN_UP, form).text
    assert (name_of(copy), Player.objects.count()) == (None, 1)


def test_a_late_reload_neither_shows_nor_replaces_the_code(ada):
    browser = Browser(ada)
    form = browser.form("/account/code/", password=PASSWORD)
    code = secret_on(browser.post("/account/code/", form))
    age_receipts(hours=5)
    page = browser.post("/account/code/", form).text
    assert ("make a new one" in page, code in page) == (True, False)
    assert accounts.is_recovery_code(Player.objects.get(), code)


def test_a_reload_does_not_offer_a_replaced_code(ada):
    browser = Browser(ada)
    form = browser.form("/account/code/", password=PASSWORD)
    old = secret_on(browser.post("/account/code/", form))
    new = accounts.replace_recovery_code(ada)
    page = browser.post("/account/code/", form, follow=True).text
    assert ("has since been replaced" in page, old in page) == (True, False)
    assert accounts.is_recovery_code(Player.objects.get(), new)


def test_a_reload_does_not_bring_back_a_revoked_token(ada):
    browser = Browser(ada)
    form = browser.form("/account/", label="bot")
    browser.post("/account/", form)
    Token.objects.all().delete()
    assert "has since been revoked" in browser.post("/account/", form, follow=True).text
    assert not Token.objects.exists()
