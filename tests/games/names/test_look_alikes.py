# ruff: noqa: RUF001
import string

import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from games.engine.errors import Invalid
from games.models import Player
from games.models.player import PASSES_FOR_A_PLAYER
from games.names import reserved
from games.names.likeness import likeness
from games.selectors.nicknames import allowed_nickname
from games.services import accounts
from tests.factories import PASSWORD, PlayerFactory


@pytest.mark.parametrize(
    ("objection", "names"),
    [
        (reserved.DEALER, ["dealer", "DEALER", "Dea1er", "DeaIer", "Dea|er", "D.e a-l_e r"]),
        (reserved.DEALER, ["Déälér", "Ｄｅａｌｅｒ", "Dеаlеr", "ᴅᴇᴀʟᴇʀ", "𝐃𝐞𝐚𝐥𝐞𝐫", "🅳🅴🅰🅻🅴🆁"]),
        (reserved.DEALER, ["The Dealer", "Dealer 🎩", "Dealer 2", "Đeałer", "Sam (dealer)"]),
        (reserved.YOU, ["You", "Y0U", "Υοu", "Уоu", "Yøu", "Sam (you)", "you!"]),
        (reserved.COMPUTER, ["Computer", "Cornputer", "Computer (3)", "СОМРUТЕR", "ϲomputer"]),
        (reserved.UNNAMED, ["Guest", "Guest 3", "Deleted"]),
        (reserved.STAFF, ["admin", "Adm1n", "adrnin", "ΑDΜΙΝ", "Admin Sam", "site_staff", "mod1"]),
        (None, ["Young", "Dealer Dan", "Stafford", "badminton", "Modesty", "Thank you", "🎲"]),
        (None, ["Ольга", "Νίκος", "李明", "007", "..."]),
    ],
)
def test_names_that_pass_for_the_sites_own(objection, names):
    assert {name: reserved.objection_to_reserved(name) for name in names} == dict.fromkeys(
        names, objection
    )


def test_different_names_stay_different():
    names = ["player1", "player10", "player11", "player01", "Sam", "Pam", "Sam🐱", "🐱", "🐶", "李"]
    assert len(set(map(likeness, names))) == len(names)


def test_the_database_and_python_agree_on_every_character_of_a_username(db):
    characters = string.ascii_letters + string.digits + "_-"
    for number, character in enumerate(characters):
        player = Player.objects.create(username=f"x{character}x{number}")
        assert player in Player.objects.named_like(player.username)


def test_look_alikes_are_found_by_the_index(db):
    if connection.vendor == "postgresql":  # It would rather read so small a table whole.
        connection.cursor().execute("SET LOCAL enable_seqscan = off")
    assert "username_likeness" in Player.objects.named_like("Sam").explain()


def test_only_its_owner_may_use_a_name_like_a_username(bob):
    molly = PlayerFactory(username="Molly_B")
    for name in ("molly b", "M0LLYB", "rnoIIy.b", "Мóllу В", "MollyB 🎲"):
        assert allowed_nickname(name, molly) == name
        for other in (bob, None):
            with pytest.raises(Invalid, match="another player’s"):
                allowed_nickname(name, other)


def test_a_name_without_letters_passes_for_nobody(db):
    PlayerFactory(username="___")
    assert allowed_nickname("🎲", None) == "🎲"


@pytest.mark.parametrize(
    ("username", "reason"),
    [("B0SS", PASSES_FOR_A_PLAYER), ("Dea1er", reserved.DEALER), ("admin", reserved.STAFF)],
)
def test_sign_up_refuses_a_look_alike(client, staff, username, reason):
    form = {"username": username, "password1": PASSWORD, "password2": PASSWORD}
    assert reason in client.post("/account/sign-up/", form).text
    with pytest.raises(Invalid, match=reason):
        accounts.sign_up(None, username, PASSWORD)
    assert list(Player.objects.all()) == [staff]


def test_an_account_from_before_the_rule_still_signs_in(client, db):
    PlayerFactory(username="dealer")
    reply = client.post("/account/sign-in/", {"username": "dealer", "password": PASSWORD})
    assert reply.status_code == 302


def test_a_superuser_may_be_called_admin_but_not_like_a_player(bob):
    call_command("createsuperuser", username="admin", interactive=False, verbosity=0)
    assert Player.objects.named("admin").get().is_staff
    with pytest.raises(CommandError, match="another player’s"):
        call_command("createsuperuser", username="B0B", interactive=False, verbosity=0)
