import pytest

JAVA = "text/html, image/gif, image/jpeg, */*; q=0.2"
OLDER_JAVA = "text/html, image/gif, image/jpeg, *; q=.2, */*; q=.2"
FIREFOX = "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8"
PATHS = ["/api/score", "/api/", "/api/me/", "/api/nothing/", "/api/deck/new/"]


def kind_of(reply):
    return reply["Content-Type"].split(";")[0]


@pytest.mark.parametrize("path", PATHS)
@pytest.mark.parametrize("accept", [JAVA, OLDER_JAVA, "*/*", "text/html, application/json;q=0.5"])
def test_a_program_that_can_take_json_gets_it(client, db, path, accept):
    assert kind_of(client.get(path, headers={"Accept": accept})) == "application/json"


@pytest.mark.parametrize("path", PATHS[:4])
@pytest.mark.parametrize(
    "headers",
    [{"Accept": FIREFOX}, {"Accept": "text/html"}, {"Accept": JAVA, "Sec-Fetch-Mode": "navigate"}],
)
def test_a_browser_gets_a_page(client, db, path, headers):
    assert kind_of(client.get(path, headers=headers)) == "text/html"


def test_the_address_can_still_ask_for_the_page(client, db):
    assert kind_of(client.get("/api/score?format=api", headers={"Accept": JAVA})) == "text/html"
