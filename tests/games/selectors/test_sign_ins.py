import pytest

from games.models import Player
from tests.conftest import signed_in, with_token


@pytest.mark.parametrize("client_of", [signed_in, with_token])
def test_only_the_callers_own_account_decides_whether_they_get_in(ada, bob, client_of):
    as_ada = client_of(ada)
    as_bob = client_of(bob)
    assert as_ada.get("/api/me/").json()["name"] == "ada"
    Player.objects.filter(pk=ada.pk).update(is_active=False)
    assert as_ada.get("/api/me/").status_code == 401
    assert as_bob.get("/api/me/").json()["name"] == "bob"
