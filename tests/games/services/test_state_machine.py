"""Any mix of moves, repeats, stale moves and company at two tables keeps the audit clean."""

import contextlib
import itertools
from unittest.mock import patch

import pytest
from django.db import transaction
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule
from hypothesis.stateful import run_state_machine_as_test as run

from games.engine.errors import InsufficientFunds, Refusal
from games.engine.moves import Action, Move
from games.engine.shuffle import shuffled
from games.models import Bet
from games.selectors.audit import audit
from games.selectors.public.table import read_table
from games.selectors.wallet import balance_of
from games.services.errors import Forbidden, Stale
from games.services.table import hosting, play, seating
from tests.factories import PlayerFactory, TableFactory
from tests.notation import dollars

LIBERAL = {"max_hands": 4, "double_after_split": True, "surrender": True, "even_money": True}
EUROPEAN = LIBERAL | {"hole_card": False, "resplit_aces": True}
TABLES = st.sampled_from([0, 1])


class TwoTables(RuleBasedStateMachine):
    played = set()

    def __init__(self):
        super().__init__()
        self.cleanup = contextlib.ExitStack()
        self.cleanup.enter_context(transaction.atomic())

    def teardown(self):
        transaction.set_rollback(True)
        self.cleanup.close()

    @initialize(seed=st.integers(0, 255), second_rules=st.sampled_from([LIBERAL, EUROPEAN]))
    def sit_down(self, seed, second_rules):
        numbers, known = itertools.count(), {}

        def rich_in_pairs(server_seed, decks, client_seed):
            if server_seed not in known:
                order = shuffled(bytes([seed]), decks, str(next(numbers)))
                known[server_seed] = tuple(sorted(order, key=lambda card: card[0] not in "A8TK"))
            return known[server_seed]

        self.cleanup.enter_context(patch("games.engine.shuffle.shuffled", rich_in_pairs))
        self.ada = PlayerFactory()
        self.tables = [
            TableFactory(player=self.ada, rules=rules, seats=3, computers=computers).pk
            for rules, computers in (({}, 0), (second_rules, 2))
        ]
        self.done = []

    @rule(which=TABLES, choice=st.integers(0, 59), size=st.sampled_from([50, 333, 2000, None]))
    def take_a_legal_step(self, which, choice, size):
        table = self.tables[which]
        you = read_table(table, self.ada).you
        name = you.legal[-1 - choice % len(you.legal)]
        if name == "bet":
            amount = dollars(size or max(you.balance // 100, 50))
            command = (play.bet, table, amount, you.step)
            if amount > you.balance:
                with pytest.raises(InsufficientFunds):
                    self.send(*command)
                return
        else:
            move = Move(Action(name), you.max_insurance if name == "insure" else 0)
            command = (play.act, table, move, you.step)
        self.send(*command)
        self.done.append(command)
        self.played.add(name)

    @rule(back=st.integers(1, 5))
    def repeat_an_earlier_step(self, back):
        if self.done:
            with self.nothing_changes(), pytest.raises(Stale):
                self.send(*self.done[-back % len(self.done)])

    @rule(which=TABLES, action=st.sampled_from(Action))
    def try_an_illegal_action(self, which, action):
        if action not in read_table(self.tables[which], self.ada).you.legal:
            with self.nothing_changes(), pytest.raises(Refusal):
                self.send(play.act, self.tables[which], Move(action, action == "insure"), None)

    @rule(which=TABLES, seat=st.sampled_from([2, 3]))
    def add_or_remove_a_computer(self, which, seat):
        table = read_table(self.tables[which], self.ada)
        is_taken = any(sitter.seat == seat for sitter in table.players)
        command = hosting.remove_computer if is_taken else hosting.add_computer
        if table.phase == "betting":
            command(table.id, self.ada, seat)
            self.played.add(command.__name__)
        else:
            with self.nothing_changes(), pytest.raises(Refusal):
                command(table.id, self.ada, seat)

    @rule(which=TABLES, bets=st.booleans(), is_dealt=st.booleans())
    def remove_a_newcomer(self, which, bets, is_dealt):
        table = self.tables[which]
        bob = PlayerFactory()
        you = seating.join(table, bob).you
        if bets and "bet" in you.legal:
            play.bet(table, bob, dollars(50))
            if is_dealt and balance_of(self.ada) >= dollars(50):
                play.bet(table, self.ada, dollars(50))
                self.played.add("remove_with_a_hand")
        hosting.remove_player(table, self.ada, bob.seats.get().pk)
        with self.nothing_changes(), pytest.raises(Forbidden):
            seating.join(table, bob)

    @invariant()
    def the_audit_is_clean_and_nobody_is_stranded(self):
        assert audit() == []
        for table in self.tables:  # Neither a computer nor a removed player is waited for.
            assert read_table(table, self.ada).you.legal
        assert balance_of(self.ada) >= dollars(50) or Bet.objects.filter(net=None).exists()

    def send(self, command, table, argument, step):
        command(table, self.ada, argument, step=step)

    @contextlib.contextmanager
    def nothing_changes(self):
        before = [read_table(table, self.ada) for table in self.tables]
        yield
        assert [read_table(table, self.ada) for table in self.tables] == before


@pytest.mark.soak
def test_the_audit_stays_clean(db):
    run(TwoTables, settings=settings(max_examples=20, stateful_step_count=40))
    company = {"add_computer", "remove_computer", "remove_with_a_hand"}
    assert TwoTables.played == {"bet", *Action, *company}
