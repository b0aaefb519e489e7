"""The rules a second time, compiled, for one seat. A test holds it to the engine round by round.

Only a simulating process imports this, because Numba is large and slow to load. It is one file
because Numba renews a function's cached code only when the function's own file changes.

A processor cannot predict a card, and a wrong guess at a branch costs more than a few wasted
look-ups. So the common path uses arithmetic where a branch would read better. Places are made
unsigned, which spares Numba its check for negative ones.
"""

from typing import Any

import numpy as np
from numba import njit

from .layout import (
    BET,
    DEALT,
    DOUBLE,
    FURTHEST_COUNT,
    HIT,
    MOST_CARDS,
    SEAT_FULL,
    SPLIT,
    SPLIT_OFF,
    SURRENDER,
    TAG_SCALE,
)

ACE = 1
TEN = 10
BEATS_EVERY_TOTAL = 22
# The shuffle goes this far past the start of a shoe's last round, and further if that needs it.
SPARE_CARDS = 12
# This many cards are looked at whether or not they are taken. Few hands need more.
USUAL_HITS = 2
USUAL_DEALER_DRAWS = 3
# A true count is a product with one of these, by the cards unseen, which is quicker than a
# division. The nudge makes up for their rounding, and is too small to reach the next count.
PER_DECK = (52 // TAG_SCALE << 32) // np.arange(MOST_CARDS + 1).clip(min=1)
NUDGE = 1 << 16
RANDOM_STEP = np.uint64(0x9E3779B97F4A7C15)

compiled = njit(cache=True, nogil=True, error_model="numpy")
inner = njit(error_model="numpy", forceinline=True)


@inner
def _mixed(state: Any) -> Any:
    """64 random bits, by Steele, Lea and Flood's SplitMix64. Its state goes up by `RANDOM_STEP`."""
    bits = (state ^ (state >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return bits ^ (bits >> np.uint64(31))


@inner
def _shuffle(game: Any, shoe: Any, start: int, end: int) -> None:
    """Fisher and Yates's shuffle, for these places only. They are an even number, two to a draw."""
    state = shoe.random
    size = np.uint64(game.cards)
    running = shoe.running[start]
    for pair in range(start, end, 2):
        state += RANDOM_STEP
        bits = _mixed(state)
        for half in range(2):
            place = np.uint64(pair + half)
            other = place + ((bits >> np.uint64(32)) * (size - place) >> np.uint64(32))
            bits <<= np.uint64(32)
            card = shoe.cards[other]
            shoe.cards[other] = shoe.cards[place]
            shoe.cards[place] = card
            running += game.tags[card]
            shoe.running[place + np.uint64(1)] = running
    shoe.random = state


@inner
def _card(shoe: Any, place: int) -> int:
    return shoe.cards[np.uint64(place)]


@inner
def _true_count(running: int, unseen: int) -> int:
    """Rounded down, as a place in an array by count."""
    count = (running * PER_DECK[np.uint64(unseen)] + NUDGE) >> 32
    return min(max(count + FURTHEST_COUNT, 0), 2 * FURTHEST_COUNT)


@inner
def _count_in_play(game: Any, shoe: Any, drawn: int, hole: int) -> int:
    """The hole card has been drawn but not seen. Where there is none, its rank is 0."""
    return _true_count(
        shoe.running[np.uint64(drawn)] - game.tags[hole], game.cards - drawn + game.hole_card
    )


@inner
def _finish_hand(
    game: Any, shoe: Any, drawn: int, up: int, hole: int, hand: int, play: int
) -> tuple[int, int, int]:
    """Carries out a stand, a hit or a double. Returns the cards drawn, the total and the stake."""
    hits = play == HIT
    doubles = play == DOUBLE
    takes_card = hits | doubles
    start = drawn
    kept = np.int64(hand)
    for ahead in range(USUAL_HITS):
        place = start + ahead
        hand = game.with_card[hand, _card(shoe, place)]
        kept += takes_card * (np.int64(hand) - kept)
        drawn += takes_card
        count = _count_in_play(game, shoe, place + 1, hole)
        takes_card &= hits & (count < game.stands_from[up, hand])
    while takes_card:
        hand = game.with_card[hand, _card(shoe, drawn)]
        kept = np.int64(hand)
        drawn += 1
        takes_card = _count_in_play(game, shoe, drawn, hole) < game.stands_from[up, hand]
    return drawn, game.totals[np.uint64(kept)], BET + BET * doubles


@inner
def _two_cards(game: Any, first: int, second: int) -> int:
    return game.with_card[game.with_card[0, first], second]


@inner
def _is_blackjack(first: int, second: int) -> bool:
    return (first + second == ACE + TEN) & (first * second == ACE * TEN)


@inner
def _play_dealer(
    game: Any, shoe: Any, drawn: int, up: int, hole: int, draws: bool
) -> tuple[int, int, bool]:
    """Returns the cards drawn, the total to beat, and whether the dealer has a blackjack."""
    second = hole
    if not game.hole_card:
        second = _card(shoe, drawn)
        drawn += 1
    # With nothing to play for, the dealer is given the empty hand, which stands.
    hand = np.uint64(_two_cards(game, up, second) * draws)
    start = drawn
    for ahead in range(USUAL_DEALER_DRAWS):
        drawn += game.dealer_draws[hand]
        hand = game.dealer_with_card[hand, _card(shoe, start + ahead)]
    while game.dealer_draws[hand]:
        hand = game.with_card[hand, _card(shoe, drawn)]
        drawn += 1
    has_blackjack = _is_blackjack(up, second)
    if has_blackjack and not game.hole_card:
        return drawn, BEATS_EVERY_TOTAL, True
    return drawn, game.to_beat[hand], has_blackjack


@inner
def _net(total: int, stake: int, to_beat: int) -> int:
    score = total * (total <= 21)  # A bust scores 0, which is less than a dealer's bust.
    return stake * (int(score > to_beat) - int(score < to_beat))


@inner
def _play_split(
    game: Any, shoe: Any, drawn: int, up: int, hole: int, rank: int
) -> tuple[int, int, bool]:
    """Returns the cards drawn, the net, and whether the dealer has a blackjack."""
    hands = 2
    finished = 0
    any_stands = False
    while finished < hands:
        second = _card(shoe, drawn)
        drawn += 1
        origin = SPLIT_OFF if hands < game.max_hands else SEAT_FULL
        play = game.first_plays[origin, _count_in_play(game, shoe, drawn, hole), up, rank, second]
        if play == SPLIT:
            hands += 1
            continue
        hand = _two_cards(game, rank, second)
        drawn, total, stake = _finish_hand(game, shoe, drawn, up, hole, hand, play)
        shoe.split_totals[finished] = total
        shoe.split_stakes[finished] = stake
        any_stands |= total <= 21
        finished += 1
    drawn, to_beat, has_blackjack = _play_dealer(game, shoe, drawn, up, hole, any_stands)
    net = 0
    for index in range(hands):
        net += _net(shoe.split_totals[index], shoe.split_stakes[index], to_beat)
    return drawn, net, has_blackjack


@inner
def _play_round(game: Any, shoe: Any, start: int) -> tuple[int, int]:
    """Returns the cards drawn from the shoe by its end, and its net."""
    first = _card(shoe, start)
    up = _card(shoe, start + 1)
    second = _card(shoe, start + 2)
    hole = _card(shoe, start + 3) if game.hole_card else 0
    drawn = start + 3 + game.hole_card
    count = _count_in_play(game, shoe, drawn, hole)
    play = game.first_plays[DEALT, count, up, first, second]
    is_blackjack = _is_blackjack(first, second)

    if is_blackjack:
        drawn, _, dealer_has_it = _play_dealer(game, shoe, drawn, up, hole, False)
        net = 0 if dealer_has_it else game.blackjack_pays
    elif game.peeks and _is_blackjack(up, hole):
        dealer_has_it = True
        net = -BET
    elif play == SURRENDER:
        drawn, _, dealer_has_it = _play_dealer(game, shoe, drawn, up, hole, False)
        net = -BET // 2
    elif play == SPLIT:
        drawn, net, dealer_has_it = _play_split(game, shoe, drawn, up, hole, first)
    else:
        hand = _two_cards(game, first, second)
        drawn, total, stake = _finish_hand(game, shoe, drawn, up, hole, hand, play)
        drawn, to_beat, dealer_has_it = _play_dealer(game, shoe, drawn, up, hole, total <= 21)
        net = _net(total, stake, to_beat)

    insures = (up == ACE) & (count >= game.insures_from)
    if insures and (game.even_money or not is_blackjack):
        net += BET if dealer_has_it else -BET // 2
    return drawn, net


@inner
def _last_start(game: Any, shoe: Any) -> int:
    """The cut card's place, or sooner if the cards behind it could run out."""
    start = game.last_start
    pips = 0
    for place in range(start, game.cards):
        pips += _card(shoe, place)
    while pips < game.pips_needed:
        start -= 1
        pips += _card(shoe, start)
    return start


@compiled
def play_shoe(game: Any, shoe: Any, most_rounds: int) -> int:
    """Shuffles, and plays to the cut card. Returns how many `counts` and `nets` it has noted."""
    shuffled = min((game.last_start + SPARE_CARDS) // 2 * 2, game.cards)
    _shuffle(game, shoe, 0, shuffled)
    last_start = _last_start(game, shoe)
    start = 0
    rounds = 0
    while start <= last_start and rounds < most_rounds:
        end, net = _play_round(game, shoe, start)
        if end > shuffled:  # The round is played again, once its last cards are shuffled too.
            _shuffle(game, shoe, shuffled, shuffled + 2)
            shuffled += 2
            continue
        shoe.counts[np.uint64(rounds)] = _true_count(
            shoe.running[np.uint64(start)], game.cards - start
        )
        shoe.nets[np.uint64(rounds)] = net
        rounds += 1
        start = end
    return rounds


@compiled
def tally_rounds(game: Any, shoe: Any, rounds: int, sums: Any) -> None:
    """Adds to `sums`, by batch and true count: the rounds, their nets, and their squared nets."""
    batch = 0
    while rounds:
        played = play_shoe(game, shoe, rounds)
        for index in range(played):
            count = shoe.counts[index]
            net = np.int64(shoe.nets[index])
            sums[batch, count, 0] += 1
            sums[batch, count, 1] += net
            sums[batch, count, 2] += net * net
        rounds -= played
        batch = (batch + 1) % len(sums)


@compiled
def walk_trips(
    game: Any, shoe: Any, bets: Any, slip_chance: float, stops: Any, paths: Any
) -> tuple[int, float]:
    """Fills in each trip's row of `paths`: from the money at its start, what is left at each stop.

    `bets` are in units, by count, and `stops` in rounds. A slip costs one more bet. Returns the
    rounds played, and the sum of their squared nets.
    """
    all_rounds = 0
    squares = 0.0
    for trip in range(len(paths)):
        money = paths[trip, 0]
        rounds = 0
        played = 0
        used = 0
        for stop in range(1, len(stops)):
            while rounds < stops[stop] and money >= BET:
                if used == played:
                    played = play_shoe(game, shoe, stops[-1] - rounds)
                    used = 0
                bet = bets[shoe.counts[used]]
                if bet * BET > money:
                    bet = money // BET
                shoe.random += RANDOM_STEP
                slips = _mixed(shoe.random) * 0.5**64 < slip_chance
                net = bet * (shoe.nets[used] - BET * slips)
                money += net
                squares += net * net
                used += 1
                rounds += 1
            paths[trip, stop] = money
        all_rounds += rounds
    return all_rounds, squares
