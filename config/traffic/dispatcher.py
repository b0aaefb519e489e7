"""Takes each request from its arrival to its reply, or refuses it."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable
from functools import cache
from typing import Any

from games import pacing
from games.live.sockets import Message, Receive, Send
from games.services import limits
from games.services.errors import Throttled

from . import costs
from .bounds import Bounds, Caller
from .callers import Callers, address_of
from .lanes import Lane
from .refusals import is_flooded, refuse_request, refuse_socket
from .replies import Reply
from .slow_work import SlowWork

MAX_BLOCK_SECONDS = 0.05

SocketHandler = Callable[[Message, Receive, Send], Awaitable[None]]


class Dispatcher:
    def __init__(self, application: Any, serve_socket: SocketHandler) -> None:
        self._application = application
        self._serve_socket = serve_socket
        self._callers = Callers()
        self._lane_for = cache(Lane)
        self._slow_work = SlowWork()
        self._sockets = Bounds(costs.SOCKETS)

    async def handle_request(
        self, scope: Message, body: bytes, receive: Receive, send: Send
    ) -> None:
        cost = costs.cost_of(scope["method"], scope["path"])
        caller = address_of(scope) if cost is costs.FILES else await self._callers.identify(scope)
        if cost is costs.MOVES and isinstance(caller, str):
            cost = costs.PAGES  # Only a player can move, so no one else queues with the moves.
        lane = self._lane_for(cost)
        try:
            with lane.place_for(caller):
                if cost is costs.MOVES:
                    await self._serve_move(lane, caller, scope, body, send)
                else:
                    await self._serve_while_wanted(lane, caller, scope, body, receive, send)
        except Throttled as refusal:
            await refuse_request(scope, send, refusal)

    async def handle_socket(self, scope: Message, receive: Receive, send: Send) -> None:
        caller = await self._callers.identify(scope)
        try:
            with self._sockets.place_for(caller):
                limits.spend("sockets", caller)
                await self._serve_socket(scope, receive, send)
        except Throttled as refusal:
            await refuse_socket(send, refusal)

    async def _serve_move(
        self, lane: Lane, caller: Caller, scope: Message, body: bytes, send: Send
    ) -> None:
        """A move is played even if its client has gone. It waits for a book without its thread."""
        messages = None
        while messages is None:
            reply = Reply(self._application, scope, body)
            try:
                messages = await _play_move(lane, caller, reply)
            except pacing.Postponed as postponed:
                never = asyncio.get_running_loop().create_future()
                await self._slow_work.wait_for(caller, reply.route, postponed, disconnected=never)
        for message in messages:  # Nothing waits for a client that is slow to read.
            await send(message)

    async def _serve_while_wanted(
        self, lane: Lane, caller: Caller, scope: Message, body: bytes, receive: Receive, send: Send
    ) -> None:
        disconnected = asyncio.create_task(_wait_for_disconnect(receive))
        changes_nothing = costs.changes_nothing(scope["method"], scope["path"])
        try:
            while True:
                reply = Reply(self._application, scope, body)
                try:
                    await _send_in_pieces(
                        lane, caller, reply, send, disconnected, changes_nothing=changes_nothing
                    )
                except pacing.Postponed as postponed:
                    await self._slow_work.wait_for(caller, reply.route, postponed, disconnected)
                else:
                    return
        finally:
            disconnected.cancel()


async def _play_move(lane: Lane, caller: Caller, reply: Reply) -> list[Message]:
    """Everything else gives way to it."""

    def play() -> list[Message]:
        with pacing.repeating_commands():
            return reply.next_piece()

    # In a flood, reading and refusing requests would take half the interpreter from the move.
    block_loop_seconds = MAX_BLOCK_SECONDS if is_flooded() else 0
    with pacing.move_in_progress():
        return await lane.run(caller, play, block_loop_seconds=block_loop_seconds)


async def _wait_for_disconnect(receive: Receive) -> None:
    # Any other message is the rest of a body that was too large to read.
    message = await receive()
    while message["type"] != "http.disconnect":
        message = await receive()


async def _send_in_pieces(
    lane: Lane,
    caller: Caller,
    reply: Reply,
    send: Send,
    disconnected: asyncio.Task[None],
    *,
    changes_nothing: bool,
) -> None:
    """A request that changes something always runs. The rest of a download may be dropped."""
    may_drop = changes_nothing

    def is_wanted() -> bool:
        return not (may_drop and disconnected.done())

    def next_piece() -> list[Message]:
        with pacing.paced(task):
            return reply.next_piece()

    task = pacing.Task(is_wanted, may_start_again=changes_nothing)
    try:
        with contextlib.suppress(pacing.Abandoned):
            while not reply.is_complete:
                messages = await lane.run(caller, next_piece, reply.route)
                for message in messages:
                    await send(message)
                may_drop = True
                task.may_start_again = False
    finally:
        if reply.is_open:
            await lane.run(caller, reply.close)
