"""Counts the database's work, which unlike its time is the same in every run."""

from django.db import connection


def work_of(action):
    """Steps of SQLite's virtual machine, or the rows that PostgreSQL's scans read."""
    return _steps(action) if connection.vendor == "sqlite" else _rows_read(action)


def _steps(action):
    steps = []
    connection.connection.set_progress_handler(lambda: steps.append(10), 10)
    try:
        action()
    finally:
        connection.connection.set_progress_handler(None, 0)
    return sum(steps)


def _rows_read(action):
    selects = []

    def note(execute, sql, values, *rest):
        if sql.startswith("SELECT"):
            selects.append((sql, values))
        return execute(sql, values, *rest)

    with connection.execute_wrapper(note):
        action()
    rows = 0
    with connection.cursor() as cursor:
        # A test's tables are so small that reading all of one would be the cheapest plan.
        for plan in ("seqscan", "bitmapscan", "hashjoin", "mergejoin"):
            cursor.execute(f"SET LOCAL enable_{plan} = off")
        cursor.execute("SET LOCAL jit = off")
        for select, values in selects:
            cursor.execute(f"EXPLAIN (ANALYZE, FORMAT JSON) {select}", values)
            rows += _scanned(cursor.fetchone()[0][0]["Plan"])
    return rows


def _scanned(plan):
    rows = sum(_scanned(each) for each in plan.get("Plans", []))
    if "Relation Name" in plan:
        read = plan["Actual Rows"] + plan.get("Rows Removed by Filter", 0)
        rows += max(read, 1) * plan["Actual Loops"]
    return rows
