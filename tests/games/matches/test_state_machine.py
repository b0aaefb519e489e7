"""Any mix of moves, repeats, silence, leaving and ending keeps both kinds of match in order."""

import contextlib
from datetime import timedelta
from random import Random
from unittest.mock import patch

import pytest
from django.db import transaction
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule
from hypothesis.stateful import run_state_machine_as_test as run

from games.engine.moves import Action, Move
from games.models import Totals
from games.selectors.audit import audit
from games.selectors.wallet import balance_of
from games.services.errors import Forbidden, Stale
from games.services.matches import ending
from games.services.table import play, seating
from tests.factories import PlayerFactory
from tests.matches import duplicate_match, table_match, table_of
from tests.notation import dollars

EITHER = st.sampled_from([0, 1])


class TwoMatches(RuleBasedStateMachine):
    played = set()

    def __init__(self, wait):
        super().__init__()
        self.wait = wait
        self.moves = 0
        self.cleanup = contextlib.ExitStack()
        self.cleanup.enter_context(transaction.atomic())

    def teardown(self):
        transaction.set_rollback(True)
        self.cleanup.close()

    @initialize(seed=st.integers(0, 255))
    def start(self, seed):
        self.cleanup.enter_context(patch("random._urandom", Random(seed).randbytes))
        self.players = PlayerFactory.create_batch(2)
        terms = {"casino": "vegas-strip", "rounds": 4}
        self.matches = [
            table_match(*self.players, **terms, computers=1, chips=dollars(45)),
            duplicate_match(*self.players, **terms),
        ]

    @rule(which=EITHER, who=EITHER, choice=st.integers(0, 59))
    def send_a_legal_move_twice(self, which, who, choice):
        player = self.players[who]
        table = play.current_table(table_of(self.matches[which], player).pk, player)
        if not (table.you and table.you.legal):
            return
        name = table.you.legal[choice % len(table.you.legal)]
        if name == "bet":
            command = play.bet
            all_in = table.you.balance // 100 * 100
            argument = all_in if which == 0 and choice % 2 else table.limits.min_bet
        else:
            command = play.act
            argument = Move(Action(name), table.you.max_insurance if name == "insure" else 0)
        command(table.id, player, argument, step=table.you.step)
        with pytest.raises(Stale):
            command(table.id, player, argument, step=table.you.step)
        self.moves += 1
        self.played.add(name)

    @rule()
    def stay_silent(self):
        self.wait(timedelta(seconds=30))

    @rule(which=EITHER, who=EITHER)
    def leave(self, which, who):
        player = self.players[who]
        with contextlib.suppress(Forbidden):  # They have left a match that is over.
            seating.leave(table_of(self.matches[which], player).pk, player)

    @precondition(lambda self: self.moves > 3)
    @rule(which=EITHER)
    def end(self, which):
        ending.finish(self.matches[which].pk, self.players[0])
        assert ending.current_match(self.matches[which].pk, None).state == "finished"
        self.played.add("end")

    @invariant()
    def the_audit_is_clean_and_the_house_is_untouched(self):
        table = play.current_table(table_of(self.matches[0], self.players[0]).pk, None)
        assert table.match.over == (table.deadline is None)
        assert audit() == []
        assert [balance_of(each) for each in self.players] == [dollars(5000)] * 2
        assert not Totals.objects.exists()


@pytest.mark.soak
def test_the_audit_stays_clean(db, wait):
    run(lambda: TwoMatches(wait), settings=settings(max_examples=12, stateful_step_count=40))
    assert TwoMatches.played >= {"bet", "hit", "stand", "double", "end"}
