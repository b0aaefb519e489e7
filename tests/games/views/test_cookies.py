import subprocess
import sys
from datetime import timedelta

import pytest
from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.db import connection
from django.http import HttpResponse
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.live.pushes import admit
from games.models import Player, Table
from games.views.cookies import RENEWED_AT, SessionMiddleware
from tests.factories import PASSWORD
from tests.server import ROOT, clean_environment

OURS = settings.SESSION_COOKIE_NAME
FOREIGN_KEY = "f" * 32
YEAR = timedelta(days=365)


@pytest.fixture
def guest(client, db):
    client.post("/play/las-vegas/")
    return client


def holding(**cookies):
    client = Client()
    client.cookies.load(cookies)
    return client


def cookie_name(folder, **environment):
    code = "from config import settings; print(settings.SESSION_COOKIE_NAME)"
    environment = clean_environment(BLACKJACK_DATA_DIR=folder, **environment)
    return subprocess.check_output([sys.executable, "-c", code], env=environment, cwd=ROOT)


def test_a_second_copy_names_its_cookie_differently(tmp_path):
    first = cookie_name(tmp_path / "first")
    assert cookie_name(tmp_path / "first") == first
    assert cookie_name(tmp_path / "second") != first


def test_the_hosts_of_one_installation_agree_on_the_name(tmp_path):
    names = {cookie_name(tmp_path / host, BLACKJACK_SECRET_KEY="shared" * 9) for host in "ab"}
    assert len(names) == 1
    assert names != {b"sessionid\n"}


def test_another_sites_cookies_are_left_alone(db):
    client = holding(sessionid=FOREIGN_KEY, messages="theirs")
    form = {"username": "grace", "password1": PASSWORD, "password2": PASSWORD}
    client.get("/")
    client.post("/play/las-vegas/")
    client.post("/account/sign-up/", form)
    assert "You are signed out" in client.post("/account/sign-out/", follow=True).text
    assert client.cookies["sessionid"].value == FOREIGN_KEY
    assert client.cookies["messages"].value == "theirs"


def test_a_guest_outlives_another_sites_sign_in(guest):
    guest.cookies["sessionid"] = FOREIGN_KEY
    assert guest.get("/api/me/").json()["name"] == Player.objects.get().username


def test_a_guest_under_the_old_name_is_moved_to_the_new(guest):
    key = guest.session.session_key
    reply = holding(sessionid=key).get("/api/me/")
    assert reply.json()["name"] == Player.objects.get().username
    assert list(reply.cookies) == [OURS] != ["sessionid"]
    assert (reply.cookies[OURS].value, reply.cookies[OURS]["httponly"]) == (key, True)


@pytest.mark.parametrize("cookies", ["sessionid={key}", "sessionid={foreign}; {ours}={key}"])
def test_a_socket_knows_a_guest_by_either_name(guest, cookies):
    header = cookies.format(key=guest.session.session_key, foreign=FOREIGN_KEY, ours=OURS)
    socket = admit(Table.objects.get().pk, header)
    assert (socket.viewer, socket.is_seated) == (Player.objects.get(), True)


def test_signing_out_ends_the_key_under_both_names(as_ada):
    client = holding(sessionid=as_ada.session.session_key)
    client.get("/")
    client.post("/account/sign-out/")
    assert client.get("/api/me/").status_code == 401


@pytest.mark.parametrize("path", ["/", "/api/me/"])
def test_a_visit_renews_the_cookie_and_its_row(guest, path, time_machine):
    time_machine.move_to(timezone.now() + YEAR - timedelta(days=3))
    cookie = guest.get(path).cookies[OURS]
    assert cookie["max-age"] == YEAR.total_seconds()
    assert Session.objects.get().expire_date > timezone.now() + YEAR - timedelta(hours=1)


def test_a_sign_in_is_renewed_once_a_day(guest, time_machine):
    renewed = []
    for hours in (23, 2, 1, 22, 2):
        time_machine.move_to(timezone.now() + timedelta(hours=hours))
        renewed.append(OURS in guest.get("/api/me/").cookies)
    assert renewed == [False, True, False, False, True]


def test_a_sign_in_from_an_older_release_is_renewed(guest):
    session = guest.session
    del session[RENEWED_AT]
    session.save()
    Session.objects.update(expire_date=timezone.now() + timedelta(days=3))
    assert guest.get("/api/me/").cookies[OURS].value == session.session_key
    assert Session.objects.get().expire_date > timezone.now() + YEAR - timedelta(hours=1)


def test_a_renewal_does_not_revive_a_sign_in_that_has_just_ended(guest, rf, time_machine):
    def sign_out_in_another_tab(request):
        assert request.session[SESSION_KEY]
        Session.objects.all().delete()
        return HttpResponse()

    time_machine.move_to(timezone.now() + timedelta(days=2))
    request = rf.get("/", headers={"Cookie": f"{OURS}={guest.session.session_key}"})
    reply = SessionMiddleware(sign_out_in_another_tab)(request)
    assert (reply.status_code, list(reply.cookies)) == (200, [])
    assert not Session.objects.exists()


@pytest.mark.parametrize("name", [OURS, "sessionid"], ids=["ours", "old"])
@pytest.mark.parametrize(
    "key", ['"no such\\000session"', "é" * 32, '"\\377\\376abcdefgh"', "k" * 999]
)
def test_an_odd_cookie_is_no_sign_in(table, name, key):
    header = f"{name}={key}"
    client = Client(HTTP_COOKIE=header)
    assert client.get("/").status_code == 200
    assert client.get("/api/me/").status_code == 401
    assert client.post("/play/las-vegas/").status_code == 302
    assert admit(table.pk, header).viewer is None


def test_a_fresh_cookie_costs_no_write(guest):
    with CaptureQueriesContext(connection) as queries:
        reply = guest.get("/api/me/")
    assert not reply.cookies
    assert not [query for query in queries if query["sql"].startswith("UPDATE")]


def test_a_late_reply_to_an_ended_key_leaves_the_new_cookie_alone(db):
    assert OURS not in holding(**{OURS: FOREIGN_KEY}).get("/").cookies


def test_the_schema_names_the_cookie(client, db):
    schemes = client.get("/api/schema/?format=json").json()["components"]["securitySchemes"]
    assert schemes["cookieAuth"]["name"] == OURS
    assert "sessionid" in schemes["cookieAuth"]["description"]
