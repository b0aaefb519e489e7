import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from games.engine.cards import parse_cards
from games.engine.errors import Invalid
from games.simulator import gym
from games.simulator.gym import ACTIONS, BlackjackEnv
from tests.notation import CLASSIC


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("regret", [False, True])
@pytest.mark.parametrize("rules", [None, CLASSIC, {"hole_card": False, "surrender": True}])
def test_it_passes_gymnasiums_check(rules, regret):
    made = gymnasium.make(
        "games.simulator.gym:BlackjackTable-v0", rules=rules, regret=regret, render_mode=None
    )
    check_env(made.unwrapped)


def play_at_random(seed, rounds):
    env = BlackjackEnv({"decks": 1, "max_hands": 4, "surrender": True})
    env.action_space.seed(seed)
    for number in range(rounds):
        seen, info = env.reset(seed=None if number else seed)
        is_over = False
        while not is_over:
            action = env.action_space.sample(info["action_mask"])
            seen, reward, is_over, _, info = env.step(action)
            assert seen in env.observation_space
            assert not info["illegal"]
        yield reward, sum(info["unseen"])


def test_a_seed_fixes_the_cards_and_the_shoe_goes_on_between_rounds():
    played = list(play_at_random(1, 300))
    assert played == list(play_at_random(1, 300))
    assert played != list(play_at_random(2, 300))
    assert min(left for _, left in played) < 26
    assert {-2, -1, -0.5, 0, 1, 1.5, 2} <= {reward for reward, _ in played}


@pytest.fixture
def dealt(monkeypatch):
    """Deals these cards from the top of a full shoe."""
    deal = gym.deal

    def start(cards, **options):
        def stacked(rules, shoe, bets):
            rest = list(shoe)
            for card in parse_cards(cards):
                rest.remove(card)
            return deal(rules, (*parse_cards(cards), *rest), bets)

        monkeypatch.setattr(gym, "deal", stacked)
        env = BlackjackEnv(**options)
        return env, *env.reset(seed=1)

    return start


def test_regret_is_exact_and_knows_nothing_of_the_hole_card(dealt):
    env, seen, info = dealt("TS TH 6D 9C", regret=True)
    assert seen == (16, 0, 10, 1, 0, 0, gym.PLAY)
    assert info["regrets"] == pytest.approx([0.006278, 0, 0.534675, *[np.inf] * 4], abs=2e-6)
    assert ACTIONS[info["book"]] == "hit"
    _, other_seen, other = dealt("TS TH 6D 5C", regret=True)
    assert (other_seen, other["unseen"]) == (seen, info["unseen"])
    _, reward, is_over, _, info = env.step(ACTIONS.index("stand"))
    assert (reward, is_over) == (-1, True)
    assert info["regret"] == pytest.approx(0.540954 - 0.534676, abs=1e-6)


def test_a_blackjack_takes_one_step_so_that_its_reward_counts(dealt):
    env, seen, info = dealt("AS 9H KD 9C")
    assert (seen[-1], info["action_mask"].tolist()) == (gym.OVER, [1, 0, 0, 0, 0, 0, 0])
    assert env.step(0)[1:3] == (1.5, True)
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)


def test_an_action_outside_the_mask_declines_or_stands_and_says_so(dealt):
    env, seen, _ = dealt("TS AH TD 8C")
    assert seen[-1] == gym.INSURANCE
    assert env.step(ACTIONS.index("hit"))[4]["illegal"]
    with pytest.raises(ValueError, match="from 0 to 6, not 7"):
        env.step(7)
    _, reward, is_over, _, info = env.step(ACTIONS.index("surrender"))
    assert (reward, is_over, info["illegal"]) == (1, True, True)


def test_bad_rules_are_refused_by_name():
    with pytest.raises(Invalid, match="'dekcs' is not a rule"):
        BlackjackEnv({"dekcs": 1})
