"""Enter pressed twice: the browser drops the first request's reply, and shows the second's."""

import threading

import pytest
from axes.models import AccessAttempt
from playwright.sync_api import expect

from games.forms import accounts as forms
from games.models import Player
from games.services import accounts
from tests.factories import PASSWORD

NEW = "a newer passphrase"


@pytest.fixture
def enter_twice(monkeypatch):
    """Holds the first request in its view until the browser has sent the second."""

    def press(visitor):
        arrived, sent_again = threading.Event(), threading.Event()
        is_valid = forms.AccountForm.is_valid

        def held(form):
            arrived.set()
            sent_again.wait(30)
            return is_valid(form)

        monkeypatch.setattr(forms.AccountForm, "is_valid", held)
        keyboard = visitor.page.context.new_cdp_session(visitor.page)
        enter = {"type": "keyDown", "key": "Enter", "text": "\r", "windowsVirtualKeyCode": 13}
        keyboard.send("Input.dispatchKeyEvent", enter)
        assert arrived.wait(30)
        with visitor.page.expect_request(lambda request: request.method == "POST"):
            visitor.page.wait_for_timeout(100)
            keyboard.send("Input.dispatchKeyEvent", enter)
        sent_again.set()

    return press


def shown_code(visitor):
    return visitor.page.locator("#secret").inner_text()


def test_sign_up_recover_and_change_password(visit, enter_twice):
    grace = visit(java_script_enabled=False)
    grace.sit("Las Vegas")
    grace.page.goto("/account/sign-up/")
    grace.fill(username="grace", password1=PASSWORD, password2=PASSWORD)
    enter_twice(grace)
    code = shown_code(grace)
    grace.page.reload()
    assert shown_code(grace) == code

    grace.page.goto("/account/recover/")
    grace.fill(username="grace", code=code, password1=NEW, password2=NEW)
    enter_twice(grace)
    next_code = shown_code(grace)
    assert accounts.is_recovery_code(Player.objects.get(), next_code)

    grace.page.goto("/account/password/")
    grace.fill(password=NEW, password1=PASSWORD, password2=PASSWORD)
    enter_twice(grace)
    grace.sees("Your password is changed")
    expect(grace.page.locator("h1")).to_have_text("grace")


def test_a_wrong_password_sent_twice_in_a_moment_is_one_try(visit, ada):
    visitor = visit()
    visitor.page.goto("/account/sign-in/")
    visitor.fill(username="ada", password="wrong")
    second_was_stopped = visitor.page.evaluate("""() => {
        const stopped = [];
        addEventListener("submit", (event) => stopped.push(event.defaultPrevented));
        for (const press of [1, 2]) document.querySelector("main form").requestSubmit();
        return stopped;
    }""")
    assert second_was_stopped == [False, True]
    visitor.sees("4 more wrong passwords")
    assert AccessAttempt.objects.get().failures_since_start == 1


def test_the_warning_and_the_lock_lead_to_recovery(visit, ada, size):
    code = accounts.replace_recovery_code(ada)
    visitor = visit(size)
    visitor.page.goto("/account/sign-in/")
    for left in (4, 3, 2, 1, 0):
        visitor.fill(username="ada", password="wrong")
        visitor.press("Sign in")
        if left == 1:
            visitor.sees("1 more wrong password will lock")
            visitor.check_page("lock-warning")
    visitor.sees("in 15 minutes")
    visitor.check_page("locked")
    visitor.follow("Use my recovery code")
    visitor.fill(username="ada", code=code, password1=NEW, password2=NEW)
    visitor.press("Set my password")
    visitor.sees("Your password is changed")
