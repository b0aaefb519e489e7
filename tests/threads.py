import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

from django.db import connection

from games.engine.errors import Refusal


def at_once(calls):
    """Runs the calls together, each on a connection of its own. A refusal gives its code."""
    start = threading.Barrier(len(calls))

    def run(call):
        try:
            connection.ensure_connection()
            start.wait(timeout=30)
            return call()
        except Refusal as refusal:
            return refusal.code
        finally:
            connection.close()

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(run, calls))


def run_alone(scene):
    """Runs a coroutine on a thread of its own, because Playwright may have a loop on this one."""
    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, scene).result()
