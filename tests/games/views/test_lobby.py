from tests.factories import play_round


def test_the_five_casinos_and_their_limits(client, db):
    page = client.get("/").text
    for name in ("Classic", "Single Deck", "Las Vegas", "Monte Carlo", "Dubai"):
        assert f"Play {name}" in page
    for limits in ("No stakes", "$10 to $1,000", "$50 and up", "$200 and up", "$500 and up"):
        assert limits in page


def test_it_offers_an_open_round_and_says_why_a_casino_is_out_of_reach(as_ada, ada, table, stack):
    stack("2S KH 3D 8C")
    play_round(table, ada, bet=4700)
    page = as_ada.get("/").text
    assert f'href="/tables/{table.pk}/">Resume' in page
    assert "the minimum bet is $500 and you have $300" in page
    assert "Play Dubai" not in page
    assert "Play Monte Carlo" in page
