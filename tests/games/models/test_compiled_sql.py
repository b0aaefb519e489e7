from datetime import UTC, datetime

import pytest
from django.db.models import F
from django.forms import model_to_dict

from games.models import Player, Standing, Table, Totals, compiled_sql
from games.models.compiled_sql import CannotCompile, Query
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


@pytest.mark.parametrize(
    ("build", "named"),
    [
        (lambda: Table.objects.annotate(next_version=F("version")), "annotate"),
        (lambda: Table.objects.prefetch_related("seats"), "prefetch_related"),
        (lambda: Table.objects.values("version"), "values"),
        (lambda: Table.objects.values_list("version"), "values"),
        (lambda: Table.objects.extra(select={"one": "1"}), "extra"),
        (lambda: Table.objects.union(Table.objects.all()), "union"),
        (lambda: Table.objects.using("default"), "using"),
        (lambda: Player.objects.select_related("postedscore"), "reverse"),
        (lambda: Table.objects.filter(version=1), "not the samples"),
    ],
)
def test_a_queryset_that_it_cannot_honour_is_refused(db, build, named):
    with pytest.raises(CannotCompile, match=named):
        Query(build)()


MOMENT = datetime(2030, 1, 2, 3, 4, 5, 6, tzinfo=UTC)


def stored(row):
    return model_to_dict(type(row).objects.get(pk=row.pk))


def test_insert_gives_a_row_its_key_and_stores_what_the_orm_would(ada):
    row = Totals(player=ada, casino=1, span="day", start=MOMENT, figures={"it's": [1.5, "%s"]})
    compiled_sql.insert(row)
    assert not row._state.adding
    assert stored(row) == model_to_dict(row)


def test_insert_keeps_a_key_that_the_row_has_and_stores_none_as_null(table):
    row = compiled_sql.insert(Table(id="A" * 12, casino=table.casino, custom_rules=None))
    assert Table.objects.get(pk="A" * 12, custom_rules__isnull=True) == row


def test_update_writes_only_the_columns_named_and_only_that_row(table, classic):
    table.deadline = MOMENT
    table.listed = True
    compiled_sql.update(table, "deadline")
    assert list(Table.objects.filter(deadline=MOMENT).values_list("pk", "listed")) == [
        (table.pk, False)
    ]


def test_upsert_overwrites_and_add_sums(ada):
    def standing(rounds, winnings):
        return Standing(player=ada, start=MOMENT, by_bot=False, rounds=rounds, winnings=winnings)

    compiled_sql.add([standing(1, 10), standing(2, -30)], Standing.KEY, Standing.SUMS)
    assert list(Standing.objects.values_list("rounds", "winnings")) == [(3, -20)]
    compiled_sql.upsert([standing(7, 99)], Standing.KEY, ("rounds",))
    assert list(Standing.objects.values_list("rounds", "winnings")) == [(7, -20)]
