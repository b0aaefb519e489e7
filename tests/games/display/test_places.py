import pytest

from games.display.table.places import initial


@pytest.mark.parametrize(("name", "letter"), [("Mira", "M"), ("🇧🇷 Zé", "Z"), ("🦊", "🦊")])
def test_a_seat_shows_the_first_letter_of_a_name_that_has_one(name, letter):
    assert initial(name) == letter
