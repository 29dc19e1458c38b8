"""Check that every board in a file is a solution. Exits 1, and says why, if one is not."""

from argparse import ArgumentParser, Namespace

import numpy as np
from numpy.typing import NDArray

from queens.board import Board
from queens.cli.boards import FILE_HELP, add_size, given_contents
from queens.cli.faults import NAMED, Faults, faults_of
from queens.cli.options import add_base, add_variant, shown_base
from queens.cli.output import ANSWERED, NO, as_json
from queens.formats.source import Part
from queens.symmetry import is_solution
from queens.variants import added_pairs


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help=FILE_HELP)
    parser.add_argument("--partial", action="store_true", help="allow queens to be missing")
    add_variant(parser)
    add_size(parser)
    add_base(parser)


def run(options: Namespace) -> int:
    base, total, failed = shown_base(options), 0, 0
    faults: dict[int, Faults] = {}  # of the first bad boards, by their places in the file
    for part in given_contents(options.file, options):
        passed = _verdicts(part, options.partial, options.variant)
        bad = np.flatnonzero(~passed)
        for place in bad[: NAMED - len(faults)].tolist():
            board = part if isinstance(part, Board) else Board.from_solution(part[place])
            faults[total + place + 1] = faults_of(board, base, options.partial, options.variant)
        total, failed = total + len(passed), failed + len(bad)
    if options.json:
        details = [{"board": place, **found.as_json()} for place, found in faults.items()]
        summary: dict[str, object] = {
            "ok": not failed,
            "boards": total,
            "failed": failed,
            "base": base,
        }
        if options.variant != "plain":
            summary["variant"] = options.variant
        print(as_json(summary | {"faults": details}))
    else:
        print(_summary(total, failed, options.partial))
        for place, found in faults.items():
            for sentence in found.sentences():
                print(f"board {place}: {sentence}" if total > 1 else sentence)
    return NO if failed else ANSWERED


def _verdicts(part: Part, partial: bool, variant: str) -> NDArray[np.bool_]:
    """Whether each of the part's boards passes."""
    if isinstance(part, Board):
        passes = part.is_valid() if partial else part.is_solved()
        return np.array([passes and not added_pairs(part, variant, 1)])
    return np.asarray(is_solution(part, variant=variant))


def _summary(total: int, failed: int, partial: bool) -> str:
    one, many = ("free of conflicts",) * 2 if partial else ("a solution", "solutions")
    if total == 1:
        return f"not {one}" if failed else one
    if failed:
        verdict = f"is not {one}" if failed == 1 else f"are not {many}"
        return f"{failed:,} of {total:,} boards {verdict}"
    return f"all {total:,} boards are {many}" if total else "the list has no boards"
