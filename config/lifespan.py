"""What each worker does as the server starts, and as it stops."""

import asyncio
import gc
import os
import sys
import threading

from django.urls import reverse

from games.live import background
from games.live.hub import Hub
from games.live.sockets import Receive, Send

EXIT_SECONDS = 1
# A thread may keep the interpreter from another for this long. A move asks for it dozens of times.
SWITCH_SECONDS = 0.0005


async def run(hub: Hub, receive: Receive, send: Send) -> None:
    await receive()  # The server is starting.
    _tune_interpreter()
    hub.start()
    await asyncio.to_thread(background.restart_clocks)
    background.start()
    await send({"type": "lifespan.startup.complete"})

    await receive()  # The server is stopping.
    _force_exit_soon()
    await send({"type": "lifespan.shutdown.complete"})


def _tune_interpreter() -> None:
    reverse("lobby")  # This imports every view, so that the views are frozen too.
    # A full garbage collection pauses every player. It is made rare, and skips all that is
    # loaded by now, which is never freed anyway.
    gc.freeze()
    gc.set_threshold(10_000, 10, 100)
    sys.setswitchinterval(SWITCH_SECONDS)


def _force_exit_soon() -> None:
    """A thread that is still answering may wait for the stopped loop, and Python would wait for it.

    Nothing is lost by leaving it, because a move is either committed or not.
    """
    timer = threading.Timer(EXIT_SECONDS, os._exit, [0])
    timer.daemon = True
    timer.start()
