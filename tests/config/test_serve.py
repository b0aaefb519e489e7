import http.client
import re
import socket
import subprocess

import pytest

from config.server import address, listen
from tests.server import Server


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("site")) as running:
        yield running


def one_line(result):
    assert result.returncode == 1
    assert result.stderr.count("\n") == 1, result.stderr
    return result.stderr


def test_curl_posts_a_score_and_reads_it_back_after_a_restart(tmp_path):
    def curl(*arguments):
        return subprocess.check_output(["curl", "-sS", *arguments, f"{site.url}/api/score"])

    with Server(tmp_path, from_scratch=True) as site:
        key = (tmp_path / "data/secret_key").read_text()
        curl("-H", "Content-Type: application/json", "-d", '{"result": "push"}')
        site.stop()
        assert site.process.returncode == 0
        site.start()
        assert curl() == b'{"player":0,"dealer":0,"push":1}'
    assert (tmp_path / "data/secret_key").read_text() == key
    assert (tmp_path / "data/secret_key").stat().st_mode & 0o077 == 0
    assert site.log.read_text() == ""


def test_static_files_and_their_imports_are_hashed(server):
    page = server.call("/")[1].decode()
    for path in re.findall(r'(?:href|src)="(/static/[^"#]+)', page):
        assert re.search(r"\.[0-9a-f]{12}\.", path)
        assert server.call(path)[0] == 200
    script = next((server.folder / "data/static/js/table").glob("table.*.js")).read_text()
    assert re.search(r'from "\./felt/dealing\.[0-9a-f]{12}\.js"', script)


def test_debug_is_off(server):
    status, page = server.call("/nothing-here/")
    assert status == 404
    assert b"There is nothing at this address" in page


def test_a_busy_port_gets_one_line(server):
    assert f"Port {server.port} is in use" in one_line(server.run("--port", server.port))


def test_an_unwritable_folder_gets_one_line(tmp_path):
    (tmp_path / "data").write_text("a file is in the way")
    assert "BLACKJACK_DATA_DIR" in one_line(Server(tmp_path).run("serve", "--port", 0))


@pytest.mark.parametrize(
    ("arguments", "environment", "cause"),
    [
        (["serve", "--workers", 2], {}, "needs PostgreSQL"),
        (["serve", "--port", 70000], {}, "--port"),
        (["serve"], {"DATABASE_URL": "mysql://x"}, "DATABASE_URL"),
        (["serve"], {"BLACKJACK_DEBUG": "maybe"}, "BLACKJACK_DEBUG must be on or off"),
        (["serve"], {"BLACKJACK_URL": "cards.example/play"}, "BLACKJACK_URL must read"),
        (["serve"], {"BLACKJACK_TRUSTED_PROXIES": "nginx"}, "BLACKJACK_TRUSTED_PROXIES"),
        (["serve"], {"BLACKJACK_TURN_SECONDS": "nan"}, "BLACKJACK_TURN_SECONDS"),
        (["backup", "copy"], {}, "There is no database"),
        (["clearsessions"], {}, "blackjack migrate"),
    ],
)
def test_a_wrong_setting_gets_one_line(tmp_path, arguments, environment, cause):
    assert cause in one_line(Server(tmp_path, **environment).run(*arguments))


def test_an_unknown_host_name_is_told_what_to_set(server):
    status, page = server.call("/", headers={"Host": "cards.example"})
    assert status == 400
    assert b"BLACKJACK_ALLOWED_HOSTS" in page


def test_unfinished_uploads_stall_neither_the_site_nor_its_stop(tmp_path):
    head = b"POST /api/score HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99\r\n\r\n{"
    with Server(tmp_path) as site:
        uploads = [socket.create_connection(("127.0.0.1", site.port)) for _ in range(20)]
        for upload in uploads:
            upload.sendall(head)
        assert site.call("/api/score")[0] == 200
    for upload in uploads:
        upload.close()
    assert site.process.returncode == 0
    assert "Traceback" not in site.log.read_text()


@pytest.mark.parametrize(("padding", "status"), [(10, 200), (70_000, 413)])
def test_a_chunked_body_is_read_up_to_the_cap(server, padding, status):
    client = http.client.HTTPConnection("127.0.0.1", server.port)
    chunks = iter([b'{"result": ', b" " * padding + b'"push"}'])
    client.request("POST", "/api/score", chunks, {"Content-Type": "application/json"})
    assert client.getresponse().status == status
    client.close()


@pytest.mark.parametrize("parameter", ["charset=rot13", "CHARSET = hex", "a*=bogus''%ff"])
def test_a_strange_charset_is_ignored(server, parameter):
    headers = dict.fromkeys(["Content-Type", "Accept"], f"application/json; {parameter}")
    assert server.call("/api/score?a=b", {"result": "push"}, headers=headers)[0] == 200
    assert server.call("/api/nothing/", headers=headers)[1]["error"] == "not_found"


def test_every_ipv6_address_means_ipv4_too_and_a_proxy_there_is_still_known(tmp_path):
    """On one shared socket the proxy would come from ::ffff:127.0.0.1, and not be trusted."""
    settings = {
        "BLACKJACK_URL": "https://cards.example",
        "BLACKJACK_TRUSTED_PROXIES": "127.0.0.1,::1",
    }
    site = Server(tmp_path, **settings)
    try:
        site.start("--host", "::")
        for host in ("127.0.0.1", "::1"):
            client = http.client.HTTPConnection(host, site.port)
            client.request("GET", "/api/score", headers={"X-Forwarded-Proto": "https"})
            assert client.getresponse().status == 200
            client.close()
    finally:
        site.stop()


@pytest.mark.parametrize("host", ["::1", "[::1]"])
def test_an_ipv6_address_may_be_typed_as_it_is_printed(host):
    with listen(host, 0) as listeners:
        assert [each.getsockname()[0] for each in listeners] == ["::1"]
        assert address(listeners[0]).startswith("http://[::1]:")


def test_a_port_that_is_busy_on_ipv4_alone_gets_one_line(server):
    refusal = one_line(server.run("--host", "::", "--port", server.port, timeout=60))
    assert f"Port {server.port} is in use" in refusal
