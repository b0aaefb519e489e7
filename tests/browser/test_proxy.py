import re
import shutil
import subprocess

import pytest
from playwright.sync_api import expect

from tests.postgres import free_port
from tests.server import ROOT, Server, eventually

NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
CONFIG = """daemon off; master_process off; pid {0}/pid; events {{}}
http {{ access_log off; client_body_temp_path {0}/t; proxy_temp_path {0}/t; fastcgi_temp_path {0}/t;
uwsgi_temp_path {0}/t; scgi_temp_path {0}/t; {1} }}"""
CERTIFICATE = "req -x509 -newkey rsa:2048 -nodes -subj /CN=test -keyout cards.key -out cards.pem"


def start_nginx(folder, port, site):
    """With the block from the manual."""
    block = re.search(r"```nginx\n(.*?)```", (ROOT / "docs/deployment.md").read_text(), re.S)[1]
    block = block.replace("443", f"127.0.0.1:{port}").replace("/etc/ssl", str(folder))
    (folder / "nginx.conf").write_text(
        CONFIG.format(folder, block.replace("http://127.0.0.1:8000", site.url))
    )
    subprocess.run(["openssl", *CERTIFICATE.split()], cwd=folder, check=True, capture_output=True)
    nginx = subprocess.Popen([NGINX, "-c", folder / "nginx.conf", "-e", folder / "nginx.log"])
    eventually((folder / "pid").exists)
    return nginx


@pytest.mark.soak
def test_two_friends_play_live_over_https_through_nginx(tmp_path, open_browser):
    if not NGINX:
        pytest.skip("Install nginx to try the site behind it.")
    url = f"https://localhost:{(port := free_port())}"
    with Server(tmp_path, BLACKJACK_URL=url, BLACKJACK_TRUSTED_PROXIES="127.0.0.1") as site:
        nginx = start_nginx(tmp_path, port, site)
        try:
            host, friend = (open_browser(url, ignore_https_errors=True) for _ in range(2))
            assert "max-age" in host.page.goto("/host/dubai/").headers["strict-transport-security"]
            host.press("Open the table")
            host.follow("Invite")
            friend.page.goto(host.page.locator("#secret").inner_text())
            host.press("Close")
            friend.press("Take a seat", "Bet")
            expect(host.page.locator("main[data-live]")).to_contain_text("1 of 2 have bet")
            secure = {each["name"] for each in host.page.context.cookies() if each["secure"]}
            assert {name.split("_")[0] for name in secure} == {"blackjack", "XSRF-TOKEN"}
        finally:
            nginx.terminate()
            nginx.wait()
