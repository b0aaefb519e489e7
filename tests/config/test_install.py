import os
import re
import shutil
import subprocess
import sys

from tests.server import Server, clean_environment, clone

UV = os.environ.get("UV") or shutil.which("uv")


def test_installed_from_a_git_url_it_serves_from_any_folder(tmp_path):
    source, venv = f"git+file://{clone(tmp_path / 'source')}", tmp_path / "venv"
    subprocess.run([sys.executable, "-m", "venv", venv], check=True)
    installer = [UV, "pip", "install", "--python", venv] if UV else [venv / "bin/pip", "install"]
    subprocess.run([*installer, "--quiet", source], check=True, env=clean_environment())
    shutil.rmtree(tmp_path / "source")
    with Server(tmp_path, program=venv / "bin/blackjack") as site:
        for path in ("/", "/admin/login/", "/api/"):
            status, page = site.call(path, headers={"Accept": "text/html"})
            assert status == 200
            assert site.call(re.search(r'/static/[^"]+\.css', page.decode())[0])[0] == 200
