from typing import Any

from django.core.management.commands import migrate
from django.db import connections, transaction


class Command(migrate.Command):
    """Django's, in one transaction, so that an upgrade that is killed changes nothing at all.

    Django may commit a migration, and only then note that it was applied. A kill between the two
    would leave a database that no release can open.
    """

    def handle(self, *args: Any, **options: Any) -> None:
        connection = connections[options["database"]]
        # SQLite cannot switch its checks off inside a transaction. Each migration ends with one.
        with connection.constraint_checks_disabled(), transaction.atomic(connection.alias):
            if connection.vendor == "postgresql":
                # It refuses to alter a table for which deferred checks are waiting.
                connection.cursor().execute("SET CONSTRAINTS ALL IMMEDIATE")
            super().handle(*args, **options)
