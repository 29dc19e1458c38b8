"""How commands print solutions."""

from __future__ import annotations

from queens.cli.files import format_named_by, open_output
from queens.cli.options import asked_format
from queens.formats.listing import PUNCTUATION, spelled_row, write_npy, write_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from argparse import ArgumentParser, Namespace
    from collections.abc import Callable, Iterable

    import numpy as np
    from numpy.typing import NDArray

    from queens.formats.listing import Rows

FORMATS = (*PUNCTUATION, "npy")


def add_output(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--format", choices=FORMATS, help="default: by the file's ending, or else plain")
    add("--base", type=int, choices=(0, 1), help="the first column's number (default: 1; npy 0)")
    add("-o", "--output", metavar="FILE", help="write here, replacing FILE only once complete")
    parser.set_defaults(written_as=notation)


def notation(options: Namespace) -> str:
    """The format that the options ask for, one of FORMATS."""
    ending = format_named_by(options.output) or "plain"
    return asked_format(options) or (ending if ending in FORMATS else "plain")


def write_listing(
    options: Namespace, batches: Iterable[Rows], n: int, count: Callable[[], int]
) -> None:
    """Writes the solutions. `count` is called only for a .npy file, whose header needs it."""
    with open_output(options.output) as file:
        if notation(options) == "npy":
            write_npy(file, batches, (count(), n), _base(options))
        else:
            write_text(file, batches, n, notation(options), _base(options))


def write_solution(options: Namespace, solution: NDArray[np.int64] | None, n: int) -> None:
    """Writes one solution. In JSON it is an object, which can also say that there is none."""
    base = _base(options)
    with open_output(options.output) as file:
        if notation(options) == "json":
            file.write(b'{"n": %d, "base": %d, "solution": ' % (n, base))
            file.writelines(
                [b"null"] if solution is None else [b"[", *spelled_row(solution, base, b", "), b"]"]
            )
            file.write(b"}\n")
        elif solution is not None and notation(options) == "npy":
            write_npy(file, [solution[None]], (1, n), base)
        elif solution is not None:
            write_text(file, [solution[None]], n, notation(options), base)


def _base(options: Namespace) -> int:
    return int(notation(options) != "npy") if options.base is None else int(options.base)
