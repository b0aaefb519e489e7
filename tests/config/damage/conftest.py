import shutil

import pytest

from tests.server import Bot, Server


@pytest.fixture(scope="package")
def played_on_sqlite(tmp_path_factory):
    """The folder of a stopped site on which a guest has bet, with a backup called `good`."""
    folder = tmp_path_factory.mktemp("played")
    with Server(folder) as site:
        guest = Bot(site)
        guest.open()
        guest.send("bet", amount=5000)
    assert site.run("backup", "good").returncode == 0
    (folder / "token").write_text(guest.token)
    return folder


@pytest.fixture
def site(played_on_sqlite, tmp_path):
    """A copy of that site, not yet started."""
    shutil.copytree(played_on_sqlite, tmp_path, dirs_exist_ok=True)
    server = Server(tmp_path)
    server.data = tmp_path / "data"
    server.database = server.data / "blackjack.sqlite3"
    server.token = (tmp_path / "token").read_text()
    yield server
    server.stop()
