import pytest

from games.engine.shuffle import commitment, shuffled, uniform_below
from tests.notation import cases


@pytest.mark.parametrize("case", cases("shuffles.jsonl"), ids=lambda case: case["commitment"][:8])
def test_reference_shuffle(case):
    seed = bytes.fromhex(case["server_seed"])
    assert commitment(seed) == case["commitment"]
    assert " ".join(shuffled(seed, case["decks"], case["client_seed"])) == case["cards"]


def test_values_that_would_favour_low_remainders_are_skipped():
    limit = 2**32 - 2**32 % 52
    assert uniform_below(52, iter([limit, 2**32 - 1, limit - 1])) == 51
