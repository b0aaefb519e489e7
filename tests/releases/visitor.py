"""A browser or a bot that knows a site only by its public routes, and so works with any release."""

import csv
import html
import io
import json
import re

import requests


class Visitor:
    def __init__(self, site, cookies=None, token=None):
        self.site = site
        self.http = requests.Session()
        self.http.trust_env = False
        self.http.headers["Connection"] = "close"  # It outlives restarts of the site.
        for name, value in (cookies or {}).items():
            self.http.cookies.set(name, value, domain="127.0.0.1")
        if token:
            self.http.headers["Authorization"] = f"Token {token}"

    @property
    def keys(self):
        """What another `Visitor` needs in order to be this one."""
        if "Authorization" in self.http.headers:
            return {"token": self.http.headers["Authorization"].removeprefix("Token ")}
        return {"cookies": self.http.cookies.get_dict()}

    def fetch(self, path, **options):
        return self.http.get(self.site.url + path, timeout=60, **options)

    def get(self, path):
        reply = self.fetch(path)
        assert reply.status_code == 200, (path, reply.text)
        return reply.json()

    def post(self, path, **body):
        headers = {"X-XSRF-TOKEN": self.http.cookies.get("XSRF-TOKEN")}
        reply = self.http.post(self.site.url + path, json=body, headers=headers, timeout=60)
        assert reply.ok, (path, reply.text)
        return reply.json()

    def submit(self, path, page=None, **fields):
        """Sends a form with the hidden fields of its page, and returns the page that follows."""
        hidden = _hidden_fields(self.fetch(page or path).text)
        reply = self.http.post(self.site.url + path, hidden | fields, timeout=60)
        assert reply.ok, (path, reply.text)
        return reply.text

    def reply_to(self, path):
        """The status and the parsed body, without the port, which differs from run to run."""
        reply = self.fetch(path)
        text = reply.content.decode("utf-8-sig").replace(self.site.url, "")
        if path.endswith(".csv"):
            body = list(csv.DictReader(io.StringIO(text)))
        elif path.endswith(".jsonl"):
            body = [json.loads(line) for line in text.splitlines()]
        else:
            body = json.loads(text)
        return {"status": reply.status_code, "body": body}

    def look(self, table_id):
        return self.get(f"/api/tables/{table_id}/")

    def send(self, table_id, command, **body):
        return self.post(f"/api/tables/{table_id}/{command}/", **body)

    def move(self, table, action):
        amount = table["you"]["max_insurance"] if action == "insure" else None
        return self.send(
            table["id"], "act", action=action, amount=amount, step=table["you"]["step"]
        )


def secret_on(page):
    """The recovery code or the token that a page shows once."""
    return re.search(r'id="secret"[^>]*>([^<]+)<', page)[1]


def _hidden_fields(page):
    found = re.findall(r'<input type="hidden" name="([^"]+)" value="([^"]*)"', page)
    return {name: html.unescape(value) for name, value in found}


def choose(table):
    """A plain strategy that takes every kind of action sooner or later."""
    legal = table["you"]["legal"]
    if "decline" in legal:
        return "insure" if "insure" in legal else "decline"
    turn = table["round"]["turn"]
    (seat,) = [each for each in table["round"]["seats"] if each["seat"] == turn["seat"]]
    total = seat["hands"][turn["hand"]]["total"]
    up = table["round"]["dealer"]["total"]
    if "split" in legal and total != 20:
        return "split"
    if "double" in legal and total in (10, 11):
        return "double"
    if "surrender" in legal and total in (15, 16):
        return "surrender"
    return "hit" if total < (12 if up < 7 else 17) else "stand"


def finish(table_id, *visitors):
    """Plays the table's round to its end, and returns the table as the first visitor sees it."""
    while (table := visitors[0].look(table_id))["phase"] != "betting":
        views = [(visitor, visitor.look(table_id)) for visitor in visitors]
        visitor, view = next(pair for pair in views if pair[1]["you"]["legal"])
        visitor.move(view, choose(view))
    return table


def finish_everything(open_tables, cast, deck):
    """Ends all that a release was frozen in the middle of, and says how it came out."""
    rounds = {}
    for name, table in open_tables.items():
        players = [cast[each] for each in table["players"]]
        for player in players:
            seen = player.look(table["id"])
            if "bet" in seen["you"]["legal"]:
                player.send(table["id"], "bet", amount=seen["min_bet"], step=seen["you"]["step"])
        ended = finish(table["id"], *players)["round"]
        rounds[name] = {field: ended[field] for field in ("settled", "dealer", "seats", "record")}
    drawn = cast["stranger"].get(f"/api/deck/{deck}/draw/?count=5")
    return {
        "rounds": rounds,
        "players": {name: each.reply_to("/api/me/") for name, each in cast.items()},
        "deck": {"cards": [card["code"] for card in drawn["cards"]], "left": drawn["remaining"]},
    }
