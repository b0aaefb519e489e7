import math
from itertools import combinations_with_replacement

import numpy as np
import pytest

from games.engine.errors import Invalid
from games.selectors.coach.books import book_for
from games.simulator import risk
from games.simulator.packing import pack_game
from games.simulator.plans import Rounds, Trips
from games.simulator.ramps import bet_at, parse_ramp, usual_ramp
from games.simulator.runs import play_block
from games.simulator.tallies import Estimate, Figures, chance_of
from games.strategy.counting import HI_LO, SYSTEMS
from games.strategy.indices import Playbook
from tests.simulator_references import PLAYS, SHOE_GAME, run

SPREAD = (1, 2, 4, 8, 12)


def simulate(plan, plays="book"):
    return run(book_for, SHOE_GAME, PLAYS[plays], plan)


@pytest.mark.parametrize("typed", ["0,1,2.5", " 0, 1, 2.5, ", "0 1 2.5", "0;1;2.50"])
def test_a_ramp_is_read_as_people_type_it(typed):
    assert parse_ramp(typed) == (0, 1, 2.5)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("", "'' is not one"),
        ("1,,2", "'' is not one"),
        ("1,-2", "'-2' is not one"),
        ("1,nan", "'nan' is not one"),
        ("1,1001", "0 to 1000 units"),
        ("0,0", "only watches"),
        ("1," * 32, "31 bets at most, not 32"),
    ],
)
def test_a_bad_ramp_is_refused_with_its_cause(typed, cause):
    with pytest.raises(Invalid, match=cause):
        parse_ramp(typed)


def test_a_ramps_ends_hold_beyond_them():
    assert [bet_at(count, (1, 2, 4)) for count in (-9, 0, 1, 2, 9)] == [1, 1, 2, 4, 4]


def test_the_usual_ramp_is_longer_for_a_count_that_moves_further():
    assert usual_ramp(HI_LO) == SPREAD
    assert usual_ramp(SYSTEMS["zen"]) == (1, 2, 2, 3, 5, 7, 9, 12)


def test_a_run_has_exactly_its_rounds_and_watching_stakes_nothing():
    tally = simulate(Rounds(1_000_123, seed=1))
    positive = [each for each in tally.by_count() if each.true_count > 0]
    watching = tally.under((0, 1))
    assert watching.rounds == 1_000_123
    assert watching.average_bet.value == pytest.approx(sum(each.share.value for each in positive))
    won = sum(each.share.value * each.edge.value for each in positive)
    assert watching.mean.value == pytest.approx(won)


def test_each_stated_error_is_the_scatter_of_separate_runs():
    game = pack_game(SHOE_GAME, HI_LO, Playbook(book_for(SHOE_GAME), []))
    runs = [play_block(game, Rounds(50_000, seed), 0).under(SPREAD) for seed in range(200)]
    for name in ("mean", "sd", "average_bet"):
        values, errors = np.array([getattr(each, name) for each in runs]).T
        assert values.std() / errors.mean() == pytest.approx(1, abs=0.2), name


def test_what_was_never_seen_is_not_called_impossible():
    assert chance_of(0, 1000).high > 0.002


def test_the_long_run_follows_from_the_mean_and_the_swing():
    figures = Figures(10**8, Estimate(0.02, 0.001), Estimate(4, 0), Estimate(2, 0))
    assert risk.n0(figures) == pytest.approx((40_000, (4 / 0.02196) ** 2, (4 / 0.01804) ** 2))
    assert risk.score(figures).value == pytest.approx(25)
    assert risk.risk_of_ruin(figures, 800).value == pytest.approx(math.exp(-2))
    assert risk.bankroll_for(figures, math.exp(-2)).value == pytest.approx(800)
    unsure = figures._replace(mean=Estimate(0.001, 0.001))
    assert (risk.n0(unsure).high, risk.risk_of_ruin(unsure, 800).high) == (math.inf, 1)


def test_no_ramp_within_the_risk_wins_much_more_than_the_proposal():
    tally = simulate(Rounds(20_000_000, seed=1), "i18")

    def win_if_safe(ramp):
        figures = tally.under(ramp)
        return figures.mean.value * (risk.risk_of_ruin(figures, 800).value <= 0.15)

    proposal = risk.best_ramp(tally, bankroll=800, risk=0.15, least=1, most=8)
    rivals = combinations_with_replacement(range(1, 9), 5)
    assert win_if_safe(proposal) > 0.97 * max(win_if_safe((1, *rival)) for rival in rivals) > 0
    assert list(proposal) == sorted(proposal)
    assert (proposal[0], proposal[-1]) == (1, 8)
    assert risk.best_ramp(tally, bankroll=800, risk=0.15, least=1, most=1) is None
    assert risk.best_ramp(tally, bankroll=800, risk=0.15, least=0, most=1)[0] == 0


def test_mistakes_cost_what_they_are_said_to():
    mean = simulate(Trips(5000, rounds=200, bankroll=1000, seed=1, mistakes=0.05)).mean
    assert mean.value == pytest.approx(-0.054, abs=4 * mean.error)


def test_a_trip_ends_when_under_one_unit_is_left_and_never_bets_more_than_it_has():
    trips = simulate(Trips(20_000, rounds=1, bankroll=1.5, seed=1, ramp=(50,)))
    assert trips.mean.error * math.sqrt(trips.rounds) == pytest.approx(1.15, abs=0.03)
    assert trips.ruin.value == pytest.approx(0.48, abs=0.015)
    assert trips.ahead.value == pytest.approx(0.433, abs=0.015)
    assert trips.fan[:, 0].tolist() == [1.5] * 5
