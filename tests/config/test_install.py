import os
import re
import shutil
import subprocess
import sys

import pytest

from tests.server import Bot, Server, clean_environment, clone, eventually

UV = os.environ.get("UV") or shutil.which("uv")
PAGES = ("/", "/learn/", "/stats/", "/account/sign-up/", "/admin/login/", "/api/", "/api/docs/")


def run(*command):
    subprocess.run(command, check=True, env=clean_environment())


def check_the_simulator(site):
    first, second = (site.run("simulate", "--rounds", 1000, "--seed", 1) for _ in range(2))
    assert ("Compiling" in first.stderr, "Compiling" in second.stderr) == (True, False)
    assert first.stdout == second.stdout
    assert "Rounds: 1,000." in first.stdout
    for compiled in (site.folder / "data/kernel").rglob("*.nbc"):
        os.truncate(compiled, 100)
    mended = site.run("simulate", "--rounds", 1000, "--seed", 1)
    assert ("Compiling" in mended.stderr, mended.stdout) == (True, first.stdout)
    eventually(lambda: b"Go broke" in site.call("/learn/trip/vegas-strip/")[1], seconds=300)


@pytest.mark.soak
@pytest.mark.parametrize("form", ["git URL", "wheel"])
def test_installed_in_a_clean_environment_it_serves_the_whole_site(tmp_path, form):
    source, venv = clone(tmp_path / "source"), tmp_path / "venv"
    run(sys.executable, "-m", "venv", *(["--without-pip"] if UV else []), venv)
    pip, package = venv / "bin/pip", f"git+file://{source}"
    if form == "wheel":
        builder = [UV, "build", "--wheel", "-o"] if UV else [pip, "wheel", "--no-deps", "-w"]
        run(*builder, tmp_path / "dist", "--quiet", source)
        package = next((tmp_path / "dist").glob("*.whl"))
    run(*([UV, "pip", "install", "--python", venv] if UV else [pip, "install"]), "--quiet", package)
    shutil.rmtree(source)
    site = Server(tmp_path, program=venv / "bin/blackjack", from_scratch=True)
    del site.environment["NUMBA_CACHE_DIR"]
    with site:
        bot = Bot(site)
        bot.open(seats=2)
        bot.send("bet", amount=5000)
        for path in (*PAGES, f"/tables/{bot.table}/"):
            status, page = site.call(path, headers={"Accept": "text/html"})
            assert status == 200
            for file in set(re.findall(r'"(/static/[^"#]+)', page.decode())):
                assert re.search(r"\.[0-9a-f]{12}\.", file)
                assert site.call(file)[0] == 200
        if form == "wheel":
            check_the_simulator(site)
