"""Each of the admin's forms, sent again after its reply and several times at once."""

from functools import partial

import pytest
from axes.models import AccessAttempt
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Group

from games.models import Casino
from games.selectors.wallet import balance_of
from tests.factories import PASSWORD
from tests.forms import Browser
from tests.notation import dollars
from tests.threads import at_once

ADJUST = "/admin/games/ledgerentry/add/"
CASINO = {"name": "Reno", "slug": "reno", "felt": "teal", "min_bet": "$5", "rules": ""}


@pytest.fixture
def boss(transactional_db, staff):
    return Browser(staff)


@pytest.fixture(params=["in turn", "at once"])
def send_twice(request, boss):
    """Gives the page that each request leads to, in a browser that saw no other reply."""

    def send(path, **values):
        form = boss.form("/admin/", **values)
        calls = [partial(boss.twin().post, path, form, follow=True) for _ in range(3)]
        replies = at_once(calls) if request.param == "at once" else [call() for call in calls]
        return [reply.text for reply in replies]

    return send


def all_say(pages, words):
    return [page.count(words) for page in pages] == [1] * len(pages)


def test_adjust(send_twice, ada):
    pages = send_twice(ADJUST, player="ada", amount="100", reason="A prize")
    assert balance_of(ada) == dollars(5100)
    assert all_say(pages, "The balance is now $5,100.")
    assert LogEntry.objects.count() == 1


def test_the_same_adjustment_from_a_new_page_is_a_new_one(boss, ada):
    for _ in range(2):
        boss.post(ADJUST, boss.form(ADJUST, player="ada", amount="100", reason="A prize"))
    assert balance_of(ada) == dollars(5200)


def test_add(send_twice):
    assert all_say(send_twice("/admin/games/casino/add/", **CASINO), "was added successfully")
    assert Casino.objects.filter(slug="reno").count() == 1


def test_add_in_a_popup(send_twice):
    pages = send_twice("/admin/auth/group/add/?_popup=1", name="Clerks", _popup="1")
    assert all_say(pages, "Popup closing")
    assert Group.objects.count() == 1


def test_change(send_twice, ada):
    pages = send_twice(f"/admin/games/player/{ada.pk}/change/", is_active="on", is_staff="on")
    assert all_say(pages, "was changed successfully")
    assert LogEntry.objects.count() == 1


def test_delete(send_twice):
    group = Group.objects.create(name="Clerks")
    pages = send_twice(f"/admin/auth/group/{group.pk}/delete/", post="yes")
    assert all_say(pages, "was deleted successfully")


def test_an_action(send_twice):
    attempt = AccessAttempt.objects.create(username="ada", failures_since_start=5)
    form = {"action": "delete_selected", "_selected_action": attempt.pk, "post": "yes"}
    assert all_say(send_twice("/admin/axes/accessattempt/", **form), "Successfully deleted 1")


def test_change_password(send_twice, staff):
    new = "coffee & cake 8"
    form = {"old_password": PASSWORD, "new_password1": new, "new_password2": new}
    assert all_say(send_twice("/admin/password_change/", **form), "Your password was changed.")
    staff.refresh_from_db()
    assert staff.check_password(new)


def test_log_in(db, staff):
    browser = Browser()
    form = browser.form("/admin/login/", username="boss", password=PASSWORD, next="/admin/")
    for _ in range(2):
        assert "The house" in browser.post("/admin/login/", form, follow=True).text


def test_a_form_without_its_token_is_still_refused(boss, ada):
    assert boss.post(ADJUST, {"player": "ada", "amount": "1", "reason": "x"}).status_code == 403
