"""A small HTTP client for the benchmarks, cheap enough to share the machine with the server."""

import asyncio
import json
import re
from urllib.parse import urlencode


class Caller:
    def __init__(self, site):
        self.port, self.cookies, self.token, self.stream = site.port, {}, None, None

    async def send(self, path, body=None, form=None, headers=()):
        """The status, the head and the body. It connects again if the server has hung up."""
        if self.stream is None or self.stream[0].at_eof():
            self.stream = await asyncio.open_connection("127.0.0.1", self.port)
        data = urlencode(form) if form is not None else "" if body is None else json.dumps(body)
        kind = "json" if form is None else "x-www-form-urlencoded"
        lines = [
            f"{'GET' if body is None and form is None else 'POST'} {path} HTTP/1.1",
            f"Host: 127.0.0.1:{self.port}",
            f"Content-Type: application/{kind}",
            f"Content-Length: {len(data)}",
            *([f"Authorization: Token {self.token}"] if self.token else []),
            *([f"Cookie: {self.cookie}"] if self.cookies else []),
            *([f"X-XSRF-TOKEN: {self.cookies['XSRF-TOKEN']}"] if self.cookies else []),
            *headers,
        ]
        self.stream[1].write("\r\n".join([*lines, "", data]).encode())
        head = (await self.stream[0].readuntil(b"\r\n\r\n")).decode()
        self.cookies |= dict(re.findall(r"(?i)set-cookie: *([\w-]+)=(\w+)", head))
        length = int(found[1]) if (found := re.search(r"(?i)content-length: (\d+)", head)) else 0
        return int(head.split()[1]), head, await self.stream[0].readexactly(length)

    async def api(self, path, body=None):
        status, _, reply = await self.send(f"/api/{path}", body)
        assert status < 300, reply
        return json.loads(reply)

    async def become_guest(self):
        await self.send("/account/sign-in/")
        await self.send("/account/guest/", form={})
        return self

    async def become_bot(self):
        self.token = (await self.api("players/", {}))["token"]
        return self

    @property
    def cookie(self):
        return "; ".join(f"{name}={value}" for name, value in self.cookies.items())


def website_move(page):
    """The command and form of a simple player's next move, from their controls; or None."""
    form = {"step": re.search(r'data-step="([^"]*)"', page)[1]}
    if 'id="decline"' in page:
        return "act", form | {"action": "decline"}
    for name in ("deal", "hit"):
        if (button := re.search(f'<button id="{name}"[^>]*>', page)) and "disabled" not in button[
            0
        ]:
            if name == "deal":
                return "bet", form | {"amount": 50}
            total = re.search(r'(?s)aria-current="true".*?<b>(\d+)</b>', page)[1]
            return "act", form | {"action": "hit" if int(total) < 15 else "stand"}
    return None
