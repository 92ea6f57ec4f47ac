from collections import Counter
from itertools import product

import numpy as np
import pytest

import askwell
from askwell.domains.battleship import Board, battleship, priors, read_rules
from askwell.domains.battleship.dealing import hidden_board, random_board, seen
from askwell.errors import ImpossibleError, InputError

SMALL = read_rules(shape="3x4", lengths="1-3", tell_lengths=True, tell_sinkings=True)


@pytest.fixture(scope="module")
def every_world():
    """By brute force, as [world, tile]."""
    spans = {
        frozenset(4 * (row + down * step) + column + (1 - down) * step for step in range(length))
        for length, down, row, column in product((1, 2, 3), (0, 1), range(3), range(4))
        if (row + length <= 3 if down else column + length <= 4)
    }
    fleets = [fleet for fleet in product(spans, repeat=3) if len(frozenset.union(*fleet)) == sum(map(len, fleet))]
    worlds = np.zeros((len(fleets), 12), np.int8)
    for world, fleet in zip(worlds, fleets, strict=True):
        for code, tiles in enumerate(fleet, 1):
            world[list(tiles)] = code
    return worlds


@pytest.mark.parametrize("seed", range(12))
def test_known_lengths_and_sinkings_leave_exactly_the_worlds_that_agree(every_world, seed):
    rules = read_rules(SMALL, tell_lengths=bool(seed % 2), tell_sinkings=bool(seed % 3))
    shown = np.random.default_rng(seed).random(12) < 0.4
    board = seen(random_board(rules, seed), shown.reshape(3, 4))
    sizes = np.array([(every_world == code).sum(axis=1) for code in (1, 2, 3)]).T
    agrees = (every_world[:, shown] == board.tiles.ravel()[shown]).all(axis=1)
    if rules.tell_lengths:
        agrees &= (np.sort(sizes) == board.lengths).all(axis=1)
    for code in (1, 2, 3) if rules.tell_sinkings else ():
        agrees &= (every_world[:, ~shown] != code).all(axis=1) == (code in board.sunk)
    alike = Counter(map(bytes, sizes))
    expected = {bytes(w): 1 / alike[bytes(s)] for w, s in zip(every_world[agrees], sizes[agrees], strict=True)}
    total = sum(expected.values())
    belief = askwell.belief(board, domain=battleship(rules))
    assert len(belief) == len(expected)
    assert dict(zip(map(bytes, belief.worlds), belief.weights * total, strict=True)) == pytest.approx(expected)


def test_worlds_with_some_lengths_are_counted_and_estimated_alike():
    rules = read_rules(shape="5x5", lengths="2,3,3,4")
    count = len(askwell.belief(hidden_board(rules), domain=battleship(rules)))
    assert priors.worlds_with(rules, (2, 3, 3, 4)) == count
    assert priors._estimate(rules, (2, 3, 3, 4)) == pytest.approx(count, rel=0.01)


def test_the_unrevealed_tiles_pass_64_bits():
    belief = askwell.belief(domain=battleship(read_rules("classic")))
    assert belief.distribution("(setSize (set Unrevealed))") == {(belief.situation.tiles == -1).sum(): 1}


def classic(tiles, water=False, **facts):
    rules = read_rules("classic")
    grid = np.full((10, 10), 0 if water else -1, np.int8)
    for place, code in tiles.items():
        grid[place] = code
    return Board(rules, grid, **facts)


@pytest.mark.parametrize(
    ("board", "reason"),
    [
        (classic({(0, 0): 1, (1, 1): 1}), "Blue is at A1, B2, which are not in one row"),
        (classic({(0, 0): 1, (0, 1): 1}, sunk=(1,)), "is sunk, but those tiles are not a whole ship of length 5"),
        (classic({}, sunk=(2,)), "Red is sunk, but none of its tiles show"),
        (classic({(0, 0): 5, (0, 1): 5}, sunk=()), "Orange is at A1, A2, and can be no longer"),
        (classic({(4, 3): 1, (4, 5): 1, (3, 4): 2, (5, 4): 2}), "Blue and Red cannot be placed without overlapping"),
        (classic({(row, column): -1 for row in range(3) for column in range(5)}, True), "need 17 tiles and have 15"),
    ],
)
def test_an_impossible_board_is_explained_however_large(board, reason):
    with pytest.raises(ImpossibleError, match=reason):
        askwell.belief(board, domain=battleship(board.rules))


def test_lengths_that_cannot_be_are_explained():
    with pytest.raises(ImpossibleError, match="lengths are 2, 2 and 3, but Blue can be 3 long, Red can be 3 long"):
        askwell.belief("BBBHHH/RRRHHH/HHHHHH/HHHHHH/HHHHHH/HHHHHH/lengths: 2, 2, 3")
    with pytest.raises(InputError, match="do not allow the lengths 2, 2 and 5"):
        askwell.belief("HHHHHH/" * 6 + "lengths: 2, 2, 5")
