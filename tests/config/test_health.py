from unittest.mock import patch

from django.db import OperationalError


def test_healthz_touches_no_database(as_ada, django_assert_num_queries):
    with django_assert_num_queries(0):
        assert as_ada.get("/healthz").status_code == 200


def test_readyz_checks_the_database(client, db):
    assert client.get("/readyz").status_code == 200
    with patch("django.db.backends.utils.CursorWrapper.execute", side_effect=OperationalError):
        assert client.get("/readyz").status_code == 503
