import pytest

from games.engine import versions
from games.engine.errors import Invalid
from games.engine.records import replay
from games.engine.versions import Odds, Payouts
from games.models import Round
from games.selectors.audit import audit
from tests.factories import play_round
from tests.notation import dollars

WIN = "TS 9D TH 8C"


@pytest.fixture
def start_paying_triple(monkeypatch):
    def change():
        monkeypatch.setitem(versions.PAYOUTS, 99, versions.PAYOUTS[1]._replace(win=Odds(3, 1)))
        monkeypatch.setattr(versions, "CURRENT", 99)

    return change


def test_the_first_version_is_as_it_was_released():
    assert versions.PAYOUTS[1] == Payouts({"3:2": (3, 2), "6:5": (6, 5)}, (1, 1), (2, 1), (1, 2))


def test_a_new_payout_does_not_retell_an_old_round(ada, as_ada, table, stack, start_paying_triple):
    stack(f"{WIN} {WIN}")
    old = play_round(table, ada, "stand").round.id
    start_paying_triple()
    new = play_round(table, ada, "stand").round.id
    assert dict(Round.objects.values_list("pk", "rules_version")) == {old: 1, new: 99}
    for round_id, net in ((old, dollars(50)), (new, dollars(150))):
        reply = as_ada.get(f"/api/rounds/{round_id}/").json()
        assert reply["seats"][0]["net"] == net
        assert replay(reply["record"]).seats[0].net == net
    page = as_ada.get(f"/rounds/{old}/").text
    assert ("+$50" in page, "+$150" in page) == (True, False)
    assert audit() == []


def test_an_open_round_is_paid_as_it_was_dealt(ada, as_ada, table, stack, start_paying_triple):
    stack(WIN)
    play_round(table, ada)
    start_paying_triple()
    reply = as_ada.post(f"/api/tables/{table.pk}/act/", {"action": "stand"}).json()
    assert reply["you"]["balance"] == dollars(5050)


@pytest.mark.parametrize("version", [2, "1", True, None, [1]])
def test_a_record_under_an_unknown_version_is_refused(version):
    record = {"bets": [100], "cards": WIN, "actions": ["stand"], "rules_version": version}
    with pytest.raises(Invalid, match="of the rules"):
        replay(record)
