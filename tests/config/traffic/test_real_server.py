"""With the throttle on, as the site is shipped."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
from websockets.exceptions import InvalidStatus

from config.traffic import costs
from tests.games.live.test_sockets import version, watch
from tests.server import Bot, Server, altered_program

CLASS = 30


def together(call, count):
    with ThreadPoolExecutor(count) as pool:
        return list(pool.map(call, range(count)))


def first_push(socket):
    while not (push := socket.recv(timeout=30)):
        pass
    return push


@pytest.mark.soak
def test_a_class_behind_one_address_meets_no_bound(tmp_path, database):
    with Server(tmp_path, from_scratch=True, **database) as site, ExitStack() as stack:
        schemas = together(lambda _: site.call("/api/schema/"), CLASS)
        assert {status for status, _ in schemas} == {200}
        assert len({body for _, body in schemas}) == 1
        teacher = Bot(site)
        table = teacher.open(seats=2, listed=True)
        for path in ("/", "/learn/calculator/", "/api/tables/", f"/tables/{table}/"):
            assert set(together(lambda _, path=path: site.call(path)[0], CLASS)) == {200}, path

        def play(_):
            pupil = Bot(site)
            pupil.open()
            return pupil.send("bet", amount=5000)["round"]["id"]

        assert len(set(together(play, CLASS))) == CLASS
        for _ in range(CLASS):
            assert "Guest 1" in first_push(stack.enter_context(watch(site, table)))
    assert site.log.read_text() == ""


def test_watchers_are_bounded_and_a_new_one_costs_the_others_nothing(tmp_path):
    most = costs.SOCKETS.max_per_caller
    code = (
        f"import config.wsgi\nfrom games.live import hub\nhub.MAX_SOCKETS_AT_A_TABLE = {most + 1}"
    )
    with Server(tmp_path, altered_program(tmp_path, code)) as site, ExitStack() as stack:
        ada, bob = Bot(site), Bot(site)
        table = ada.open(seats=2)

        def watch_as(token=None):
            headers = {"Authorization": f"Token {token}"} if token else {}
            return stack.enter_context(watch(site, table, additional_headers=headers))

        first = watch_as()
        first_push(first)
        for _ in range(most - 1):
            first_push(watch_as())
        for made_up_token in (None, "0" * 48):
            with pytest.raises(InvalidStatus, match="429") as refused:
                watch_as(made_up_token)
            assert refused.value.response.headers["Retry-After"] == "2"
        first_push(watch_as(ada.token))
        with pytest.raises(InvalidStatus, match="503"):
            watch_as(bob.token)

        assert bob.join(table)["version"] == version(first_push(first))
    assert "Traceback" not in site.log.read_text()


def test_a_reconnect_loop_meets_a_bound_and_a_player_at_its_address_does_not(tmp_path):
    code = (
        "from games.services import limits\nlimits.LIMITS['sockets'] = limits.Limit('x', 5, 3600)"
    )
    with Server(tmp_path, altered_program(tmp_path, f"import config.wsgi\n{code}")) as site:
        ada = Bot(site)
        table = ada.open(seats=2)
        for _ in range(5):
            with watch(site, table):
                pass
        with pytest.raises(InvalidStatus, match="429"), watch(site, table):
            pass
        with watch(site, table, additional_headers={"Authorization": f"Token {ada.token}"}) as own:
            assert "Guest 1" in first_push(own)


def test_a_crowd_of_watchers_hears_of_several_changes_at_once(tmp_path, database):
    code = "import config.wsgi\nfrom games.live import hub\nhub.CROWD = 1\nhub.CROWD_SECONDS = 3"
    with Server(tmp_path, altered_program(tmp_path, code), **database) as site:
        ada, bob = Bot(site), Bot(site)
        table = ada.open(seats=2)
        with watch(site, table) as one, watch(site, table) as other:
            heard = [version(first_push(one))]
            first_push(other)
            changes = [bob.join(table)["version"] for _ in range(10)]
            while heard[-1] < changes[-1]:
                heard.append(version(first_push(one)))
    assert len(heard) < len(changes) / 2
