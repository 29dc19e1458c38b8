"""Checks of the arguments that the random functions share."""

from __future__ import annotations

import os
from typing import SupportsIndex

from queens import arguments, machine
from queens.board import Board
from queens.puzzle import Puzzle


def sampled_board(n_or_board: SupportsIndex | Board) -> Board:
    """Returns the board itself, or an empty one of this size."""
    if isinstance(n_or_board, Board):
        arguments.sampled_size(n_or_board.n)
        return n_or_board
    return Board(arguments.sampled_size(n_or_board))


def board_of(puzzle: Puzzle) -> Board:
    """Returns the board whose completions are the puzzle's solutions. A ValueError if none is."""
    if puzzle.turn or puzzle.variant != "plain":
        kind = f"a {puzzle.turn} turn" if puzzle.turn else f"the {puzzle.variant} variant"
        raise ValueError(f"there is no approximation for {kind}")
    return sampled_board(Board.from_puzzle(puzzle))


def chosen_seed(seed: SupportsIndex | None) -> int:
    """Returns the seed, or a fresh one for None."""
    return int.from_bytes(os.urandom(8)) if seed is None else arguments.seed(seed)


def chosen_threads(threads: SupportsIndex | None) -> int:
    """Returns the threads to start. More than there are cores would only take memory."""
    cores = machine.usable_cores()
    return min(arguments.thread_count(threads) or cores, cores)
