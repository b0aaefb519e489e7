import re
from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone

from games.engine.errors import Invalid
from games.models import Bet, Player, Table, Token
from games.selectors.audit import audit
from games.selectors.wallet import balance_of
from games.services import accounts
from tests.factories import PASSWORD, play_round
from tests.forms import secret_on
from tests.notation import dollars

NEW = " näw <pass> 🂡 "


def sign_up(client, username="grace", first=PASSWORD, second=None):
    form = {"username": username, "password1": first, "password2": second or first}
    return client.post("/account/sign-up/", form)


def sign_in(client, username="ada", password=PASSWORD, path="/account/sign-in/", **options):
    return client.post(path, {"username": username, "password": password}, **options)


def recover(client, code, username="ada"):
    form = {"username": username, "code": code, "password1": NEW, "password2": NEW}
    return client.post("/account/recover/", form)


def is_signed_in(client):
    return client.get("/account/").status_code == 200


def test_a_guest_who_signs_up_keeps_chips_and_history(client, db, stack):
    stack("AS 9H KD 7C")
    client.post("/play/las-vegas/")
    play_round(Table.objects.get(), Player.objects.get())
    code = secret_on(sign_up(client))
    grace = Player.objects.get()
    assert (grace.username, grace.is_guest, balance_of(grace)) == ("grace", False, dollars(5075))
    assert Bet.objects.get().round_id in client.get("/history/").text
    assert len(code.replace("-", "")) * 5 >= 100
    assert code.replace("-", "") not in str(Player.objects.values().get()).replace("-", "")


def test_passwords_are_hashed_with_argon2(db, settings):
    from config.settings import PASSWORD_HASHERS

    settings.PASSWORD_HASHERS = PASSWORD_HASHERS
    assert accounts.sign_up(None, "grace", PASSWORD)[0].password.startswith("argon2$")


@pytest.mark.parametrize(
    ("form", "cause"),
    [
        ({"username": "ADA"}, "is taken"),
        ({"username": "ab"}, "A username is 3 to 20"),
        ({"username": "a" * 21}, "A username is 3 to 20"),
        ({"username": "gráce"}, "A username is 3 to 20"),
        ({"username": "Guest-ABCDEFG"}, "cannot begin with"),
        ({"username": "_GUEST_7"}, "cannot begin with"),
        ({"first": "short 1"}, "too short"),
        ({"first": "password"}, "too common"),
        ({"username": "gracehopper", "first": "gracehopper1"}, "too similar"),
        ({"second": "something else"}, "passwords differ"),
    ],
)
def test_a_bad_sign_up_names_the_cause(client, ada, form, cause):
    page = sign_up(client, **form).text
    assert cause in page
    assert f'value="{form.get("username", "grace")}"' in page
    assert Player.objects.count() == 1


def test_a_name_taken_at_the_last_moment_leaves_no_row(ada):
    with pytest.raises(Invalid, match="taken"):
        accounts.sign_up(None, "Ada", PASSWORD)
    assert Player.objects.count() == 1


def test_a_guest_is_warned_and_no_chips_are_merged(client, ada):
    assert "never merged" not in client.get("/account/sign-in/").text
    client.post("/play/las-vegas/")
    assert "never merged" in client.get("/account/sign-in/").text
    assert sign_in(client, "ADA").url == "/"
    assert client.get("/account/").context["user"] == ada
    assert balance_of(ada) == dollars(5000)


def test_signing_out_takes_a_post(as_ada):
    assert as_ada.get("/account/sign-out/").status_code == 405
    as_ada.post("/account/sign-out/")
    assert not is_signed_in(as_ada)


@pytest.mark.parametrize("path", ["/account/sign-in/", "/admin/login/"])
def test_failures_lock_out_that_address_for_a_while(client, staff, path):
    for name in ("boss", "Boss", "BOSS", "bOss", " boss"):
        sign_in(client, name, "wrong", path)
    locked = sign_in(client, "boss", path=path)
    assert (locked.status_code, int(locked["Retry-After"])) == (429, pytest.approx(900, abs=30))
    assert sign_in(Client(), "boss", path=path, REMOTE_ADDR="127.0.0.2").status_code == 302
    AccessAttempt.objects.update(attempt_time=timezone.now() - timedelta(minutes=16))
    assert sign_in(client, "boss", path=path).status_code == 302


def test_recovery_works_once_and_ends_other_sign_ins_and_tokens(client, as_ada, ada):
    code = accounts.replace_recovery_code(ada)
    Token.objects.create(player=ada, name="bot", digest="x")
    next_code = secret_on(recover(client, code.lower().replace("-", " ")))
    assert (is_signed_in(client), is_signed_in(as_ada)) == (True, False)
    assert not Token.objects.exists()
    assert sign_in(Client(), password=NEW).status_code == 302
    assert "do not match" in recover(Client(), code).text
    assert secret_on(recover(Client(), next_code))


def test_no_mistyped_secret_is_kept(client, ada):
    recover(client, "WRONGCODE")
    sign_in(client, password="wrongword")
    assert AccessAttempt.objects.exists()
    assert not re.search("WRONGCODE|wrongword|näw", str(list(AccessAttempt.objects.values())))


@pytest.mark.parametrize("path", ["/account/sign-in/", "/admin/login/"])
def test_a_mistyped_password_warns_before_it_locks(client, staff, path):
    assert "more wrong" not in client.get(path).text
    pages = [sign_in(client, "boss", "wrong", path).text for _ in range(4)]
    assert "2 more wrong passwords will lock" in pages[2]
    assert "1 more wrong password will lock" in pages[3]
    assert sign_in(client, "boss", path=path).status_code == 302


@pytest.mark.parametrize("path", ["/account/password/", "/account/code/", "/account/delete/"])
def test_a_page_that_asks_for_the_password_again_warns_too(as_ada, path):
    replies = [as_ada.post(path, {"password": "wrong"}) for _ in range(5)]
    assert "1 more wrong password will lock" in replies[3].text
    assert replies[4].status_code == 429


def test_the_right_password_asked_again_forgives_the_slips(as_ada):
    for password in ["wrong"] * 4 + [PASSWORD]:
        as_ada.post("/account/code/", {"password": password})
    assert "4 more wrong" in as_ada.post("/account/code/", {"password": "wrong"}).text


def test_the_lock_says_how_long_is_left_and_the_way_out(client, ada):
    for browser in "aabbb":
        sign_in(client, password="wrong", HTTP_USER_AGENT=browser)
    # Each browser's failures are forgotten on their own, and the lock ends with the first.
    earlier = timezone.now() - timedelta(minutes=11)
    AccessAttempt.objects.filter(user_agent="a").update(attempt_time=earlier)
    locked = sign_in(client)
    assert "in 4 minutes" in locked.text
    assert 200 < int(locked["Retry-After"]) <= 240
    assert 'href="/account/recover/"' in locked.text


def test_a_right_code_works_while_the_password_is_locked_and_lifts_the_lock(client, ada):
    code = accounts.replace_recovery_code(ada)
    for _ in range(5):
        sign_in(client, password="wrong")
    assert "do not match" in recover(client, "A SLIP").text
    assert secret_on(recover(client, code))
    assert sign_in(Client(), password=NEW).status_code == 302
    assert not AccessAttempt.objects.exists()


def test_wrong_codes_have_a_lock_of_their_own(client, ada):
    code = accounts.replace_recovery_code(ada)
    replies = [recover(client, "WRONG") for _ in range(5)]
    assert "1 more wrong code will lock" in replies[3].text
    assert (replies[4].status_code, recover(client, code).status_code) == (429, 429)
    assert sign_in(client).status_code == 302


def test_a_code_field_buys_no_more_passwords(client, ada):
    for _ in range(5):
        sign_in(client, password="wrong")
    form = {"username": "ada", "password": PASSWORD, "code": "x"}
    assert client.post("/account/sign-in/", form).status_code == 429


def test_an_account_without_a_code_cannot_be_recovered(client, ada):
    assert "do not match" in recover(client, "-").text


def test_replacing_the_code_takes_the_password(as_ada, ada):
    old = accounts.replace_recovery_code(ada)
    assert "not your password" in as_ada.post("/account/code/", {"password": "no"}).text
    new = secret_on(as_ada.post("/account/code/", {"password": PASSWORD}))
    ada.refresh_from_db()
    assert [accounts.is_recovery_code(ada, code) for code in (old, new)] == [False, True]


def test_a_new_password_signs_out_only_the_other_devices(client, as_ada):
    sign_in(client)
    as_ada.post("/account/password/", {"password": PASSWORD, "password1": NEW, "password2": NEW})
    assert (is_signed_in(as_ada), is_signed_in(client)) == (True, False)
    assert sign_in(client, password=NEW).status_code == 302


def test_a_deleted_account_leaves_an_anonymous_row_and_a_whole_ledger(as_ada, ada, table, stack):
    stack("TS 9H KD TC")
    round_id = play_round(table, ada).round.id
    assert "not your password" in as_ada.post("/account/delete/", {"password": "no"}).text
    as_ada.post("/account/delete/", {"password": PASSWORD})
    assert not is_signed_in(as_ada)
    assert re.search(r"Deleted-\w+: win \+\$50", as_ada.get(f"/rounds/{round_id}/").text)
    assert "do not match" in sign_in(as_ada).text
    assert secret_on(sign_up(as_ada, "ada"))
    assert audit() == []


def test_an_expired_forged_or_barred_sign_in_is_no_sign_in(as_ada, as_bob, bob, client):
    expired = Session.objects.filter(pk=as_ada.session.session_key)
    expired.update(expire_date=timezone.now())
    Player.objects.filter(pk=bob.pk).update(is_active=False)
    client.defaults["HTTP_COOKIE"] = 'sessionid="no such\\000session"'
    assert [is_signed_in(each) for each in (as_ada, as_bob, client)] == [False] * 3
