from datetime import timedelta
from unittest.mock import patch

import pytest
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone

from games.live import background
from games.models import Player, Shoe, Table
from games.selectors.audit import audit
from games.services.players import create_guest
from games.services.table import seating
from games.services.tokens import create_guest_with_token, make_token
from games.services.wallet import adjust
from scoreboard.score import post_result
from tests.conftest import signed_in
from tests.factories import PASSWORD, TableFactory, play_round
from tests.server import Server

HTTPS = {"BLACKJACK_URL": "https://cards.example"}


def test_with_https_the_deployment_check_is_clean(tmp_path):
    check = ("check", "--deploy", "--fail-level=WARNING")
    assert Server(tmp_path).run(*check).returncode == 1
    assert Server(tmp_path, **HTTPS).run(*check).stderr == ""


def test_an_untrusted_proxy_is_told_what_to_set(tmp_path):
    with Server(tmp_path, **HTTPS) as site:
        status, reply = site.call("/api/score", headers={"X-Forwarded-Proto": "https"})
    assert (status, "Add 127.0.0.1 to BLACKJACK_TRUSTED_PROXIES" in reply["detail"]) == (400, True)


@pytest.mark.soak
@pytest.mark.parametrize(("trusted", "last"), [("", 429), ("10.0.0.0/8", 429), ("127.0.0.1", 201)])
def test_forwarded_addresses_count_only_from_a_trusted_proxy(tmp_path, trusted, last):
    def new_guest(address):
        return site.call("/api/players/", {}, headers={"X-Forwarded-For": address})[0]

    with Server(tmp_path, BLACKJACK_TRUSTED_PROXIES=trusted) as site:
        assert 429 in (new_guest("192.0.2.1") for _ in range(200))
        assert new_guest("192.0.2.2") == last


@pytest.mark.parametrize("path", ["/play/classic/", "/api/tables/"])
def test_a_wrong_origin_is_told_what_to_set(ada, path):
    reply = signed_in(ada, enforce_csrf_checks=True).post(
        path, headers={"Origin": "https://testserver"}
    )
    assert (reply.status_code, "BLACKJACK_URL" in reply.text) == (403, True)


@pytest.mark.parametrize("path", ["/", "/admin/", "/api/", "/api/docs/", "/nothing/"])
def test_every_reply_has_the_strict_policy(as_staff, path):
    policy = as_staff.get(path)["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy


def test_a_crash_is_logged_without_a_password_token_or_seed(ada, table, stack, caplog):
    stack("2S 9H 3D TC")
    play_round(table, ada)
    token, client = make_token(ada, "bot"), Client(raise_request_exception=False)
    with patch("games.engine.play.check", side_effect=KeyError):
        headers = {"Authorization": f"Token {token}"}
        client.post(f"/api/tables/{table.pk}/act/", {"action": "hit"}, headers=headers)
    with patch("games.views.accounts.entry.login", side_effect=KeyError):
        form = {"username": "grace", "password1": PASSWORD, "password2": PASSWORD}
        client.post("/account/sign-up/", form)
    client.post("/account/sign-in/", {"username": "ada", "password": PASSWORD + "!"})
    assert caplog.text.count("Internal Server Error") == 2
    for secret in (PASSWORD, token, Shoe.objects.get().server_seed, Table.objects.get().next_seed):
        assert secret not in caplog.text


def test_the_chores_clear_only_what_was_never_used(ada, as_ada, as_bob, staff):
    long_ago = timezone.now() - timedelta(days=31)
    create_guest_with_token()
    played, posted, adjusted, looked = (create_guest() for _ in range(4))
    play_round(used := TableFactory(player=played), played)
    post_result(posted, "push")
    adjust(adjusted, 100, "A gift", staff)
    seating.leave(TableFactory(player=looked).pk, looked)
    Player.objects.update(date_joined=long_ago)
    Table.objects.update(active_at=long_ago)
    Table.objects.exclude(closed_at=None).update(closed_at=long_ago)
    Session.objects.filter(pk=as_bob.session.session_key).update(expire_date=long_ago)
    new = create_guest()

    for chore in background.CHORES:
        chore()

    assert set(Player.objects.filter(is_guest=True)) == {played, posted, adjusted, new}
    assert list(Table.objects.exclude(closed_at=None)) == [used] == list(Table.objects.all())
    assert Session.objects.get().pk == as_ada.session.session_key
    assert audit() == []
