"""What is played on a release before it is frozen. The shuffles are real, so some steps repeat."""

from tests.releases.visitor import Visitor, choose, finish, secret_on
from tests.server import eventually

PASSWORDS = {
    "regular": "tea & biscuits 7",
    "steady": "пароль с пробелами",  # noqa: RUF001
    "forgetful": "a forgotten phrase",
    "private": "not on the boards",
    "departed": "soon to be deleted",
    "boss": "the staff entrance",
}
GENEROUS = {
    "decks": 2,
    "hit_soft_17": True,
    "double_after_split": True,
    "max_hands": 4,
    "surrender": True,
    "even_money": True,
}
STINGY = {"decks": 8, "blackjack_pays": "6:5", "double_on": "10-11", "penetration": 0.5}
EVERY_ACTION = {"hit", "stand", "double", "split", "insure", "surrender"}


class History:
    def __init__(self, site):
        self.site = site
        self.cast = {"stranger": Visitor(site)}
        self.recovery_codes = {}
        self.tables = {}
        self.open_tables = {}

    def last_week(self):
        """Needs a short clock, which it lets run out."""
        self._arrive()
        regular, guest, leaver = (self.cast[name] for name in ("regular", "guest", "leaver"))
        self._play("regular", "monte-carlo", rounds=3)
        self._play("steady", "single-deck", rounds=20)

        table = self._open("timed out", regular, "las-vegas", guest, seats=2)
        while self._bet(table, regular, guest)["phase"] == "betting":
            pass
        eventually(lambda: regular.look(table)["phase"] == "betting", 60)
        guest.send(table, "leave")

        table = self._open("closed for being idle", leaver, "single-deck")
        self._deal_until_playing(table, leaver)

    def this_week(self):
        """Needs a long clock, which it leaves running."""
        idle = self.tables["closed for being idle"]
        eventually(lambda: self.cast["stranger"].look(idle)["closed"])
        self._play_alone()
        self._play_with_hints()
        self._play_together()
        self._go_broke()
        self._manage_accounts()
        self._leave_rounds_open()
        self.cast["stranger"].post("/api/score", result="dealer")
        self.cast["guest"].post("/api/score", result="push")
        self.deck = self.cast["stranger"].get("/api/deck/new/shuffle/?deck_count=2")["deck_id"]
        self.cast["stranger"].get(f"/api/deck/{self.deck}/draw/?count=7")

    def _arrive(self):
        for name in ("guest", "leaver", "regular"):
            self.cast[name] = Visitor(self.site)
            self.cast[name].submit("/account/guest/", page="/account/sign-up/")
        self._play("regular", "classic", rounds=2)  # Signing up keeps a guest's history.
        for name in ("regular", "steady", "forgetful", "private", "departed"):
            member = self.cast.setdefault(name, Visitor(self.site))
            twice = dict.fromkeys(["password1", "password2"], PASSWORDS[name])
            page = member.submit("/account/sign-up/", username=name, **twice)
            self.recovery_codes[name] = secret_on(page)
        token = secret_on(self.cast["regular"].submit("/account/", label="A bot"))
        self.cast["regular's bot"] = Visitor(self.site, token=token)
        token = self.cast["stranger"].post("/api/players/")["token"]
        self.cast["guest bot"] = Visitor(self.site, token=token)
        self.cast["boss"] = Visitor(self.site)
        self.cast["boss"].submit("/admin/login/", username="boss", password=PASSWORDS["boss"])

    def _play_alone(self):
        self._play("guest", "classic", rounds=4)
        self._play("guest", "dubai", rounds=1)
        self._play("guest", "single-deck", rounds=3, rules=STINGY)
        self._play("guest bot", "las-vegas", rounds=3)
        self._play("private", "single-deck", rounds=2)
        self._play("departed", "single-deck", rounds=2)
        self._play("regular", "classic", rounds=5)
        # The skill board asks for 100 decisions in the week.
        for name in ("regular", "steady", "regular's bot"):
            self._play(name, "single-deck", rounds=95)

        regular = self.cast["regular"]
        table = self._open("custom", regular, "single-deck", rules=GENEROUS)
        taken = set()
        while not taken >= EVERY_ACTION:
            self._bet(table, regular)
            taken |= {each["action"] for each in finish(table, regular)["round"]["actions"]}
        self.shoe = regular.look(table)["round"]["shoe"]
        regular.send(table, "retire")

    def _play_with_hints(self):
        regular = self.cast["regular"]
        table = self._open("hinted", regular, "las-vegas")
        for _ in range(3):
            self._coach(regular, table, "before")
            self._deal_until_playing(table, regular)
            finish(table, regular)

        # One round whose hints begin after its first move.
        self._coach(regular, table, "after")
        while regular.move(self._deal_until_playing(table, regular), "hit")["phase"] == "betting":
            pass
        self._coach(regular, table, "before")
        finish(table, regular)

        # One whose hints are read and then switched off before the move.
        self._coach(regular, table, "after")
        self._deal_until_playing(table, regular)
        self._coach(regular, table, "before")
        self._coach(regular, table, "after")
        finish(table, regular)

    def _play_together(self):
        regular, bot, leaver = (self.cast[name] for name in ("regular", "guest bot", "leaver"))
        table = self._open("shared", regular, "las-vegas", bot, leaver, seats=5, listed=True)
        for _ in range(3):
            self._bet(table, regular, bot, leaver)
            finish(table, regular, bot, leaver)
        self._deal_until_playing(table, regular, bot, leaver)
        leaver.send(table, "leave")
        finish(table, regular, bot)
        bot.send(table, "bet", amount=5000)
        bot.send(table, "leave")  # The undealt bet is returned.

    def _go_broke(self):
        leaver = self.cast["leaver"]
        seen = leaver.look(self._open("all in", leaver, "las-vegas"))
        while not seen["you"]["topped_up"]:
            seen = leaver.send(seen["id"], "bet", amount=seen["you"]["balance"] // 100 * 100)
            while seen["phase"] != "betting":
                seen = leaver.move(seen, "hit" if seen["phase"] == "playing" else "decline")

    def _manage_accounts(self):
        for player, amount in (("regular", "250.50"), ("steady", "-20")):
            adjustment = {"player": player, "amount": amount, "reason": "Goodwill, à la carte"}
            self.cast["boss"].submit("/admin/games/ledgerentry/add/", **adjustment)
        self.cast["private"].submit("/leaderboard/me/", page="/account/", ranked="no")
        self.cast.pop("departed").submit("/account/delete/", password=PASSWORDS["departed"])

    def _leave_rounds_open(self):
        """`steady` has no part in this, so no correction for open stakes touches that player."""
        regular, guest, bot, leaver = (
            self.cast[name] for name in ("regular", "guest", "guest bot", "leaver")
        )
        self._deal_until_playing(self._keep("classic", ["guest"], "classic"), guest)

        table = self._keep("insurance", ["guest bot"], "single-deck")
        while self._bet(table, bot)["phase"] != "insurance":
            finish(table, bot)

        table = self._keep("split", ["guest"], "single-deck", rules=GENEROUS)
        while True:
            seen = self._deal_until_playing(table, guest)
            if choose(seen) == "split" and guest.move(seen, "split")["phase"] == "playing":
                break
            finish(table, guest)

        table = self._keep("on the clock", ["regular", "guest"], "las-vegas", seats=3, listed=True)
        self._deal_until_playing(table, regular, guest)

        table = self._keep("waiting bet", ["guest", "guest bot"], "las-vegas", seats=2)
        guest.send(table, "bet", amount=7500, client_seed="waiting")

        table = self._keep("leaver's stake", ["guest bot"], "single-deck", seats=2)
        leaver.send(table, "join")
        while self._deal_until_playing(table, bot, leaver)["round"]["turn"]["seat"] != 1:
            finish(table, bot, leaver)
        leaver.send(table, "leave")

        table = self._keep("hints switched on", ["regular"], "las-vegas")
        self._deal_until_playing(table, regular)
        self._coach(regular, table, "before")

    def _open(self, name, host, casino, *others, **options):
        self.tables[name] = host.post("/api/tables/", casino=casino, **options)["id"]
        for other in others:
            other.send(self.tables[name], "join")
        return self.tables[name]

    def _keep(self, name, players, casino, **options):
        host, *others = (self.cast[each] for each in players)
        table = self._open(name, host, casino, *others, **options)
        self.open_tables[name] = {"id": table, "players": players}
        return table

    def _play(self, name, casino, rounds, **options):
        player = self.cast[name]
        table = self._open(f"{name} at {casino}, {len(self.tables)}", player, casino, **options)
        for _ in range(rounds):
            self._bet(table, player)
            finish(table, player)
        player.send(table, "leave")

    def _bet(self, table, *players):
        for player in players:
            seen = player.send(
                table, "bet", amount=player.look(table)["min_bet"], client_seed="mine"
            )
        return seen

    def _deal_until_playing(self, table, *players):
        while (seen := self._bet(table, *players))["phase"] != "playing":
            finish(table, *players)
        return seen

    def _coach(self, player, table, mode):
        player.submit(f"/tables/{table}/settings/", coach=mode)
