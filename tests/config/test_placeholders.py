import pytest
from django.db import connection


@pytest.mark.parametrize(
    ("sql", "given"),
    [("SELECT %s, '50%%s'", lambda n: [n]), ("SELECT %(n)s, '50%%s'", lambda n: {"n": n})],
    ids=["by position", "by name"],
)
def test_a_statement_run_again_gets_its_new_values_and_keeps_its_percent_sign(db, sql, given):
    with connection.cursor() as cursor:
        for number in (1, 2):
            cursor.execute(sql, given(number))
            assert cursor.fetchone() == (number, "50%s")
