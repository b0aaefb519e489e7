import pytest
from django.forms import model_to_dict

from games.models import Table
from games.models.rows import Query
from tests.factories import play_round


def joined(key):
    return Table.objects.filter(pk=key).select_related("casino", "last_round__shoe")


def columns(table):
    rows = (table, table.casino, table.last_round, table.last_round and table.last_round.shoe)
    return [row and (row.pk, row._state.adding, model_to_dict(row)) for row in rows]


@pytest.mark.parametrize("dealt", [False, True])
def test_a_compiled_query_gives_what_the_orm_gives(ada, table, dealt, django_assert_num_queries):
    if dealt:
        play_round(table, ada)
    expected = columns(joined(table.pk).get())
    with django_assert_num_queries(1):
        assert columns(Query(joined, "id").first(table.pk)) == expected


def test_a_deferred_column_is_read_when_it_is_wanted(table):
    found = Query(lambda key: joined(key).defer("opened_at"), "id").first(table.pk)
    assert (found.get_deferred_fields(), found.opened_at) == ({"opened_at"}, table.opened_at)
