"""The dispatcher in front of a stand-in for Django, whose every step a test can hold up."""

import asyncio
import json
import threading
from collections import defaultdict

from config.traffic.dispatcher import Dispatcher

ADA, BOB, STRANGER = 1, 2, "192.0.2.1"


class Body:
    def __init__(self, chunks):
        self.chunks = chunks
        self.closed = False

    def __iter__(self):
        return iter(self.chunks)

    def close(self):
        self.closed = True


class Call:
    def __init__(self, dispatcher, caller, method, path, reads):
        self.messages = []
        self.reads = reads
        self.hung_up = asyncio.Event()
        path, _, query = path.partition("?")
        scope = {
            "caller": caller,
            "client": (STRANGER, 1),
            "method": method,
            "path": path,
            "query_string": query.encode(),
            "http_version": "1.1",
            "headers": [],
        }
        self.task = asyncio.create_task(
            dispatcher.handle_request(scope, b"", self.receive, self.send)
        )

    async def receive(self):
        await self.hung_up.wait()
        return {"type": "http.disconnect"}

    async def send(self, message):
        self.messages.append(message)
        if not self.reads and message.get("more_body"):
            await self.hung_up.wait()

    async def status(self):
        await asyncio.wait_for(self.task, 30)
        return self.messages[0]["status"] if self.messages else None

    @property
    def headers(self):
        return {name.decode(): value.decode() for name, value in self.messages[0]["headers"]}

    @property
    def body(self):
        return b"".join(message["body"] for message in self.messages[1:])

    @property
    def json(self):
        return json.loads(self.body)


class Site:
    """A request's query names it. `views` holds what it does, and `hold` waits for `release`."""

    def __init__(self):
        self.started = []
        self.bodies = {}
        self.views = defaultdict(lambda: lambda: [b"ok"], hold=self.hold)
        self.released = threading.Event()
        self.dispatcher = Dispatcher(self.application, None)
        self.dispatcher._callers.identify = self.identify

    async def identify(self, scope):
        return scope["caller"]

    def application(self, environ, start_response):
        name = environ["QUERY_STRING"]
        self.started.append(name)
        self.bodies[name] = Body(self.views[name]())
        start_response("200 OK", [("Set-Cookie", " a=b")])
        return self.bodies[name]

    def hold(self):
        assert self.released.wait(30)
        return [b"ok"]

    def release(self):
        self.released.set()

    def get(self, caller, path, method="GET", reads=True):
        return Call(self.dispatcher, caller, method, path, reads)

    def post(self, caller, path):
        return self.get(caller, path, "POST")


async def until(condition):
    async with asyncio.timeout(30):
        while not condition():
            await asyncio.sleep(0.005)
