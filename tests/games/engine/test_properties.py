"""What holds for every rule set, every shoe and every way to play."""

from collections import Counter
from functools import partial

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from games.engine.cards import DECK, PIPS, is_natural, pips
from games.engine.errors import Refusal
from games.engine.legality import legal_actions
from games.engine.moves import Action, Move
from games.engine.play import apply, deal
from games.engine.records import replay, to_record, to_result
from games.engine.rules import DOUBLE_ON, Rules
from games.engine.shoe import DECK_PIPS, needs_shuffle, pips_needed
from games.engine.shuffle import shuffled
from tests.notation import CLASSIC

any_rules = partial(
    st.builds,
    Rules,
    decks=st.integers(1, 8),
    penetration=st.sampled_from([0, 0.5, 0.85]),
    hit_soft_17=st.booleans(),
    blackjack_pays=st.sampled_from(["3:2", "6:5"]),
    double_on=st.sampled_from(DOUBLE_ON),
    double_after_split=st.booleans(),
    max_hands=st.integers(1, 4),
    surrender=st.booleans(),
    insurance=st.booleans(),
    even_money=st.booleans(),
    resplit_aces=st.booleans(),
    hit_split_aces=st.booleans(),
)
without_hole_card = any_rules(hole_card=st.just(False), peek=st.booleans())
rule_sets = st.just(Rules(**CLASSIC)) | any_rules() | without_hole_card
# Shoes of a few ranks make pairs, aces and long hands common.
few_cards = st.lists(st.sampled_from(DECK), min_size=1, max_size=4)
palettes = st.just(DECK) | few_cards | few_cards.map(lambda cards: [*cards, "AS", "AH", "KD"])


def play_out(round_, random):
    """Every state of the round, under random legal moves."""
    states = [round_]
    while not round_.settled:
        assert len(states) < 500, "the round does not end"
        seat = random.choice(round_.waiting_for)
        action = random.choice(legal_actions(round_, seat))
        most = round_.seats[seat].max_insurance if action is Action.INSURE else 0
        round_ = apply(round_, seat, Move(action, random.randint(0, most)))
        states.append(round_)
    return states


@st.composite
def games(draw, rule_sets=rule_sets):
    """The wallets before the bets, and every state of a round dealt from the least legal shoe."""
    rules, palette = draw(rule_sets), draw(palettes)
    random = draw(st.randoms(use_true_random=True))
    bets = draw(st.lists(st.integers(0, 500).map(lambda n: n * 100), min_size=1, max_size=5))
    balances = [bet + random.choice([0, 1, bet, 10 * bet]) for bet in bets]
    shoe = []
    while pips(shoe) < pips_needed(rules, len(bets)):
        shoe.append(random.choice(palette))
    return balances, play_out(deal(rules, tuple(shoe), bets, balances), random)


many = settings(max_examples=300)


@many
@given(games())
def test_money_is_conserved(game):
    balances, states = game
    for state in states:
        assert [seat.funds + seat.staked for seat in state.seats] == balances
        assert all(seat.funds >= 0 for seat in state.seats)
    end = states[-1]
    bonus = {"3:2": 150, "6:5": 120}[end.rules.blackjack_pays]
    percent = dict(blackjack=100 + bonus, win=200, push=100, surrender=50, lose=0, bust=0)  # noqa: C408
    for seat in end.seats:
        returned = sum(hand.stake * percent[hand.outcome] for hand in seat.hands) / 100
        returned += 3 * seat.insurance * is_natural(end.dealer)
        assert seat.staked + seat.net == returned


@many
@given(games())
def test_cards_are_conserved(game):
    for state in game[1]:
        held = [card for seat in state.seats for hand in seat.hands for card in hand.cards]
        assert Counter([*held, *state.dealer]) == Counter(state.dealt)


@many
@given(games())
def test_every_listed_action_is_accepted_and_every_other_refused(game):
    for state in game[1]:
        for seat in range(len(state.seats)):
            for action in Action:
                move = Move(action, 1 if action is Action.INSURE else 0)
                if action in legal_actions(state, seat):
                    assert len(apply(state, seat, move).log) > len(state.log)
                else:
                    with pytest.raises(Refusal):
                        apply(state, seat, move)


@many
@given(games())
def test_a_round_always_ends_with_every_hand_settled(game):
    end = game[1][-1]
    assert all(hand.outcome for seat in end.seats for hand in seat.hands)
    assert all(len(seat.hands) <= end.rules.max_hands for seat in end.seats)
    assert end.waiting_for == ()


@many
@given(games())
def test_a_record_replays_to_the_same_result(game):
    balances, states = game
    record = to_record(states[-1]) | {"balances": balances}
    assert to_result(replay(record)) == to_result(states[-1])


@given(games(without_hole_card))
def test_without_a_hole_card_the_dealer_draws_last_and_a_blackjack_beats_all_but_another(game):
    *before, end = game[1]
    assert all(len(state.dealer) == 1 for state in before)
    assert end.dealt[1 - len(end.dealer) :] == end.dealer[1:]
    if is_natural(end.dealer):
        for hand in (hand for seat in end.seats for hand in seat.hands if not hand.surrendered):
            assert hand.net == (0 if hand.is_blackjack else -hand.stake)


@given(games(any_rules(max_hands=st.integers(2, 4))))
def test_split_aces_do_only_what_the_rules_allow(game):
    end = game[1][-1]
    for seat in end.seats:
        aces = [hand for hand in seat.hands if hand.is_split_ace]
        assert end.rules.resplit_aces or len(aces) <= 2
        if not end.rules.hit_split_aces:
            assert all(len(hand.cards) == 2 and not hand.doubled for hand in aces)


orders = st.sampled_from([lambda card: 0, PIPS.get, lambda card: -PIPS[card]])


@given(rule_sets, st.integers(1, 5), st.binary(min_size=32, max_size=32), orders)
def test_the_shoe_never_runs_out(rules, seats, seed, order):
    assume(pips_needed(rules, seats) <= rules.decks * DECK_PIPS)
    shoe = tuple(sorted(shuffled(seed, rules.decks, ""), key=order))
    while True:
        round_ = deal(rules, shoe, [100] * seats)
        while not round_.settled:
            seat = round_.waiting_for[0]
            legal = legal_actions(round_, seat)
            greediest = next(a for a in (Action.SPLIT, Action.HIT, Action.DECLINE) if a in legal)
            round_ = apply(round_, seat, Move(greediest))
        assert pips(round_.dealt) <= pips_needed(rules, seats)
        shoe = shoe[round_.drawn :]
        if needs_shuffle(rules, shoe, seats):
            break
