"""The mechanism, on a view of its own. The site's forms are in views/test_sent_twice.py."""

import time
from datetime import timedelta
from functools import partial

import pytest
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import include, path
from django.utils import timezone

from games.models import Receipt
from games.once import once
from games.services import tidying
from tests.forms import Browser, age_receipts
from tests.threads import at_once

pytestmark = pytest.mark.urls(__name__)
paid = []


@once()
def pay(request):
    if request.POST["amount"] == "crash":
        raise RuntimeError
    time.sleep(float(request.POST.get("takes", 0)))
    if not request.POST["amount"].isdecimal():
        return HttpResponse("No number.")
    paid.append(request.POST["amount"])
    messages.success(request, f"Payment {len(paid)} is made.")
    return redirect("lobby")


urlpatterns = [path("pay/", pay), path("", include("config.urls"))]


@pytest.fixture
def browser(ada):
    paid.clear()
    return Browser(ada)


@pytest.mark.parametrize("lost", [False, True])
def test_a_repeat_gets_the_first_reply_and_its_message_once(browser, lost):
    form = browser.form("/", amount="5")
    (browser.twin() if lost else browser).post("/pay/", form)
    assert browser.post("/pay/", form, follow=True).text.count("Payment 1 is made") == 1
    assert paid == ["5"]


@pytest.mark.parametrize(("amount", "status", "payments"), [("5", 302, ["5"]), ("x", 200, [])])
def test_requests_at_once_get_the_same_answer(transactional_db, browser, amount, status, payments):
    form = browser.form("/", amount=amount, takes="0.2")
    replies = at_once([partial(browser.twin().post, "/pay/", form) for _ in range(4)])
    assert ([reply.status_code for reply in replies], paid) == ([status] * 4, payments)


def test_a_new_page_or_another_value_is_a_new_form(browser):
    form = browser.form("/", amount="5")
    for each in (form, form | {"amount": "6"}, browser.form("/", amount="5")):
        browser.post("/pay/", each)
    assert paid == ["5", "6", "5"]


def test_a_refusal_or_a_crash_leaves_no_receipt(browser):
    browser.post("/pay/", browser.form("/", amount="x"))
    with pytest.raises(RuntimeError):
        browser.post("/pay/", browser.form("/", amount="crash"))
    assert not Receipt.objects.exists()


def test_the_csrf_check_still_holds(browser):
    forged = browser.form("/", amount="5") | {"csrfmiddlewaretoken": "a" * 64}
    assert browser.post("/pay/", forged).status_code == 403
    assert browser.post("/pay/", {"amount": "5"}).status_code == 403
    assert paid == []


def test_a_scripts_request_is_a_repeat_for_a_few_seconds_only(browser):
    browser.get("/")
    headers = {"X-XSRF-TOKEN": browser.cookies["XSRF-TOKEN"].value}
    send = partial(browser.post, "/pay/", {"amount": "5"}, headers=headers)
    assert (send().status_code, send().status_code, paid) == (302, 302, ["5"])
    age_receipts(seconds=11)
    send()
    assert paid == ["5", "5"]


def test_a_late_repeat_is_told_that_it_was_done(browser):
    form = browser.form("/", amount="5")
    browser.post("/pay/", form)
    age_receipts(days=6)
    assert "Already done" in browser.post("/pay/", form).text
    assert paid == ["5"]


def test_a_form_whose_worker_died_is_not_risked_again(browser):
    form = browser.form("/", amount="5")
    browser.post("/pay/", form)
    Receipt.objects.update(outcome=None, made_at=timezone.now() - timedelta(minutes=1))
    assert "may have taken effect" in browser.post("/pay/", form).text
    assert paid == ["5"]


def test_only_expired_receipts_are_tidied(browser):
    browser.post("/pay/", browser.form("/", amount="5"))
    age_receipts(days=8)
    browser.post("/pay/", browser.form("/", amount="6"))
    tidying.delete_expired_receipts()
    assert Receipt.objects.get().expires_at > timezone.now()
