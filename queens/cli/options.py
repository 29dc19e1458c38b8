"""Arguments that several commands take."""

from __future__ import annotations

from argparse import ArgumentParser, ArgumentTypeError, Namespace, _ActionsContainer

from queens import arguments
from queens.arguments import MOST_SHARDS
from queens.puzzle import TURNS, VARIANTS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

SECONDS_IN = {"s": 1, "m": 60, "h": 3600, "d": 86_400}


def integer(text: str) -> int:
    try:
        return int(text)
    except ValueError:
        raise ArgumentTypeError(f"n must be an integer, not {text!r}") from None


def size(text: str) -> int:
    """A size from 0 to 32."""
    try:
        return arguments.board_size(integer(text))
    except ValueError as error:
        raise ArgumentTypeError(str(error)) from None


def span(text: str, one: Callable[[str], int] = integer) -> int | range:
    """`14`, or `8-16` with both ends included."""
    first, dash, last = text.partition("-")
    if not (first and dash):
        return one(text)
    if not (numbers := range(one(first), one(last) + 1)):
        raise ArgumentTypeError(f"the range {text} runs backwards")
    return numbers


def sizes(text: str) -> int | range:
    """A `span` of sizes from 0 to 32."""
    return span(text, size)


def add_threads(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--threads", type=int, metavar="T", help="how many threads (default: every usable core)"
    )


def add_device(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--device", default="cpu", help="cpu (the default), cuda for every NVIDIA card, or cuda:1"
    )


def add_variant(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--variant",
        choices=VARIANTS,
        default="plain",
        help="on a torus the diagonals wrap round; superqueens also move as knights",
    )


def add_symmetry(parser: _ActionsContainer) -> None:
    parser.add_argument(
        "--symmetry",
        choices=TURNS,
        help="only the solutions that this turn keeps; N may then reach 44 (half) or 64 (quarter)",
    )


def add_fundamental(parser: _ActionsContainer) -> None:
    parser.add_argument(
        "--fundamental", action="store_true", help="one for each class under the eight symmetries"
    )


def add_base(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--base", type=int, choices=(0, 1), help="the first row's and column's number"
    )


def shown_base(options: Namespace) -> int:
    return 1 if options.base is None else int(options.base)


def asked_format(options: Namespace, option: str = "format") -> str | None:
    """The format that --json or this option names, if either was given."""
    named: str | None = getattr(options, option)
    if options.json and named not in (None, "json"):
        raise ValueError(f"--json and --{option} {named} ask for different things")
    return "json" if options.json else named


def add_timeout(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--timeout", type=seconds, metavar="TIME", help="stop after this long: 90, 15m or 2h"
    )


def add_seed(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--seed", type=int, default=0, metavar="S", help="the same seed gives the same answer"
    )


def add_how_many(parser: ArgumentParser, things: str) -> None:
    """Adds the options of a command that draws at random."""
    add = parser.add_argument
    add("-k", "--count", type=int, default=1, metavar="K", help=f"how many {things} (default: 1)")
    add("--seed", type=int, metavar="S", help="to repeat a draw (default: a new one each time)")


def add_approximate(parser: _ActionsContainer) -> None:
    parser.add_argument(
        "--approximate", action="store_true", help="estimate the count, for n up to 10,000"
    )
    add_error(parser, "1%")


def add_error(parser: _ActionsContainer, default: str) -> None:
    words = f"the approximation's relative standard error (default: {default}%)"
    parser.add_argument("--error", type=fraction, metavar="E", help=words)


def check_error(options: Namespace) -> None:
    if options.error is not None and not options.approximate:
        raise ValueError("--error goes with --approximate")


def fraction(text: str) -> float:
    """`0.005` or `0.5%`."""
    try:
        value = float(text[:-1]) / 100 if text.endswith("%") else float(text)
    except ValueError:
        value = 0
    if not 0 < value < 1:
        raise ArgumentTypeError(f"an error is between 0 and 1, such as 0.005 or 0.5%, not {text!r}")
    return value


def seconds(text: str) -> float:
    """`90`, `90s`, `15m`, `2h` or `1.5d`."""
    unit = SECONDS_IN.get(text[-1:].lower())
    try:
        value = float(text[:-1]) * unit if unit else float(text)
    except ValueError:
        value = 0
    if not value > 0:
        raise ArgumentTypeError(f"a time is a positive number such as 90, 15m or 2h, not {text!r}")
    return value


def shard(text: str) -> tuple[int, int]:
    index, _, shards = text.partition("/")
    if index.isdecimal() and shards.isdecimal() and 1 <= int(index) <= int(shards) <= MOST_SHARDS:
        return int(index), int(shards)
    raise ArgumentTypeError(f"a shard is I/K with 1 <= I <= K <= {MOST_SHARDS}, not {text!r}")
