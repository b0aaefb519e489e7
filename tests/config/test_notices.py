"""psycopg before 3.2.4 drops a notice that arrives while the connection runs a query."""

from tests.server import Server

# The second notice is sent as the listener's wait ends, so it comes in with the ping's reply.
PROGRAM = """
import queue, time
from django.db import connection
from games.live import listener

heard = queue.SimpleQueue()
listener.PING_SECONDS = 0.5

def notify(payload):
    connection.cursor().execute("SELECT pg_notify(%s, %s)", ["tables", payload])

def on_change(payload):
    heard.put(payload)
    if payload == "first":
        notify("second")
        time.sleep(listener.PING_SECONDS)

listener.start({"tables": on_change}, lambda: notify("first"))
print(heard.get(timeout=20), heard.get(timeout=20))
"""


def test_a_notice_that_arrives_during_the_listeners_ping_is_heard(tmp_path, cluster):
    site = Server(tmp_path, DATABASE_URL=cluster.url)
    result = site.run("shell", "--no-imports", "--verbosity=0", "--command", PROGRAM)
    assert result.stdout == "first second\n", result.stderr
