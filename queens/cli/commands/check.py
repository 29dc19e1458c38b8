"""Check that every board in a file is a solution. Exits 1, and says why, if one is not."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

import numpy as np

from queens.board import Board
from queens.cli.boards import FILE_HELP, add_base, add_size, given_contents, shown_base
from queens.cli.faults import NAMED, faults_of
from queens.cli.output import ANSWERED, NO, as_json
from queens.formats.source import Contents, board_count
from queens.symmetry import is_solution


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help=FILE_HELP)
    parser.add_argument("--partial", action="store_true", help="allow queens to be missing")
    add_size(parser)
    add_base(parser)


def run(options: Namespace) -> int:
    contents, base = given_contents(options.file, options), shown_base(options)
    passed = np.concatenate([np.ones(0, np.bool_), *_verdicts(contents, options.partial)])
    total, failed = board_count(contents), np.flatnonzero(~passed)
    faults = {
        place + 1: faults_of(_board_at(contents, place), base, options.partial)
        for place in failed[:NAMED].tolist()
    }
    if options.json:
        details = [{"board": place, **found.as_json()} for place, found in faults.items()]
        summary = {"ok": not faults, "boards": total, "failed": len(failed), "base": base}
        print(as_json(summary | {"faults": details}))
    else:
        print(_summary(total, len(failed), options.partial))
        for place, found in faults.items():
            for sentence in found.sentences():
                print(f"board {place}: {sentence}" if total > 1 else sentence)
    return NO if faults else ANSWERED


def _verdicts(contents: Contents, partial: bool) -> Iterator[np.ndarray]:
    for part in contents:
        if isinstance(part, Board):
            yield np.array([part.is_valid() if partial else part.is_solved()])
        else:
            yield np.asarray(is_solution(part))


def _board_at(contents: Contents, place: int) -> Board:
    for part in contents:
        if place < (size := board_count([part])):
            break
        place -= size
    return part if isinstance(part, Board) else Board.from_solution(part[place])


def _summary(total: int, failed: int, partial: bool) -> str:
    one, many = ("free of conflicts",) * 2 if partial else ("a solution", "solutions")
    if total == 1:
        return f"{'not ' * failed}{one}"
    if failed:
        verdict = f"is not {one}" if failed == 1 else f"are not {many}"
        return f"{failed:,} of {total:,} boards {verdict}"
    return f"all {total:,} boards are {many}" if total else "the list has no boards"
