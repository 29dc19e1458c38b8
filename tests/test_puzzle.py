import pickle
from random import Random

import plainly
import pytest

from queens import Board
from queens.puzzle import TURNS, VARIANTS, Puzzle


def test_the_text_is_canonical():
    rng, texts = Random(1), {}
    for _ in range(200):
        n, *parts = plainly.random_board(rng, 7)
        kind = rng.choice([None, *TURNS]), rng.choice(VARIANTS)
        puzzle = Board(n, *parts).as_puzzle(*kind)
        shuffled = Board(n, *(rng.sample(part * 2, 2 * len(part)) for part in parts))
        copies = shuffled.as_puzzle(*kind), Puzzle.parse(str(puzzle))
        assert {*copies, pickle.loads(pickle.dumps(puzzle))} == {puzzle}
        assert texts.setdefault(str(puzzle), (shuffled, kind)) == (shuffled, kind)


@pytest.mark.parametrize(
    "text",
    ["", "n=08", "n=8 n=8", "n=8 variant=plain", "n=8 queens=4.1,3.3", "n=8 queens=8.0", "n=8 x"],
)
def test_any_other_text_is_refused(text):
    with pytest.raises(ValueError):  # noqa: PT011
        Puzzle.parse(text)


def test_it_cannot_be_changed():
    with pytest.raises(AttributeError, match="cannot be changed"):
        Puzzle(8).n = 9
