"""The `queens` command. Each subcommand is a module with `add_arguments` and `run`."""

from __future__ import annotations

import argparse
import atexit
import errno
import gc
import signal
import sys
import warnings
from contextlib import contextmanager
from functools import partial
from importlib import import_module

import queens
from queens.cli.output import (
    ANSWERED,
    BAD_INPUT,
    FAULT,
    INTERRUPTED,
    NO,
    TERMINATED,
    UNFINISHED,
    remark,
)
from queens.cli.streams import answer_was_lost, forgiving_streams
from queens.errors import DisagreementError, MixingError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any, NoReturn

COMMANDS = {
    "count": "count the solutions on an n x n board",
    "list": "list the solutions, as text or as a NumPy file",
    "check": "check that the boards in a file are solutions",
    "solve": "complete a board, or count or list its completions",
    "convert": "write a board for another solver, or in another notation",
    "construct": "write down one solution for a board of any size",
    "sample": "draw uniform random solutions",
    "puzzles": "make boards that have exactly one completion",
    "show": "draw boards on the terminal or as SVG",
    "play": "play the puzzle in a browser",
    "cover": "find the most squares that q queens can cover",
    "dominate": "find the fewest queens that cover the board",
    "pieces": "place or count non-attacking rooks, bishops, kings, knights or queens",
    "figure": "find, count and measure figures of constant width",
    "stats": "show the size of the search and the classes by symmetry",
    "merge": "add up the journals of one count",
    "audit": "check the journals of one count",
    "verify": "recompute published values and compare",
    "bench": "time counts and listings on this machine",
    "info": "show the version, kernel and threads",
}
MACHINE_FAILURES = errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.ENOMEM, errno.EIO, errno.ESTALE


class Formatter(argparse.HelpFormatter):
    """For the checks that argparse makes of each argument, which need no width and no colours.

    The terminal's width takes 3 ms of imports, and Python 3.14's colours take 10.
    """

    def __init__(self, prog: str) -> None:
        super().__init__(prog, width=80)

    if not TYPE_CHECKING:

        def _set_color(self, *arguments, **options):
            self.colour = partial(super()._set_color, *arguments, **options)

        def __getattr__(self, name):
            if colour := vars(self).pop("colour", None):
                colour()
            return object.__getattribute__(self, name)


class Parser(argparse.ArgumentParser):
    def __init__(self, **options: Any) -> None:
        super().__init__(formatter_class=Formatter, **options)

    def format_help(self) -> str:
        self.formatter_class = argparse.HelpFormatter
        return super().format_help()

    def error(self, message: str) -> NoReturn:
        raise ValueError(f"{message} (see `{self.prog} --help`)")


class Terminated(KeyboardInterrupt):
    """SIGTERM or SIGHUP, which stop a command as cleanly as Ctrl-C does."""


def main(arguments: list[str] | None = None) -> int:
    """Runs a command and returns its exit status. A foreseen failure is one line of remark."""
    atexit.register(gc.freeze)  # the interpreter's last collection takes longer than most counts
    with forgiving_streams():
        try:
            with _stopping_cleanly(), warnings.catch_warnings():
                warnings.simplefilter("always", UserWarning)
                warnings.showwarning = lambda message, *_, **__: remark(str(message))
                status = _dispatch(sys.argv[1:] if arguments is None else arguments)
                sys.stdout.flush()
        except (Exception, KeyboardInterrupt) as error:
            return _report(error)
        if status == ANSWERED and answer_was_lost():
            remark("standard output is closed, so the answer was not printed")
        return status


def _report(error: BaseException) -> int:
    status, message = _verdict(error)
    if status == FAULT:
        import traceback

        traceback.print_exception(error)
    for line in [message, *getattr(error, "__notes__", [])]:
        remark(line)
    return status


def _verdict(error: BaseException) -> tuple[int, str]:
    """The exit status that an exception gives, and the remark that explains it."""
    match error:
        case Terminated():
            return TERMINATED, "terminated"
        case KeyboardInterrupt():
            return INTERRUPTED, "interrupted"
        case TimeoutError() | ConnectionError() | MixingError():
            return UNFINISHED, str(error)
        case MemoryError():
            return UNFINISHED, f"out of memory: {error}".removesuffix(": ")
        case DisagreementError():
            return NO, str(error)
        case OSError(strerror=str(cause), filename=name):
            status = UNFINISHED if error.errno in MACHINE_FAILURES else BAD_INPUT
            return status, cause if name is None else f"{name}: {cause}"
        case ValueError() | TypeError() | OSError():
            return BAD_INPUT, str(error)
    return FAULT, "this is a fault in queens; please report it, with the traceback above"


@contextmanager
def _stopping_cleanly() -> Iterator[None]:
    def terminate(*_: object) -> NoReturn:
        raise Terminated

    # A signal that is ignored, as under nohup, stays so.
    signals = [s for s in (signal.SIGTERM, signal.SIGHUP) if signal.getsignal(s) == signal.SIG_DFL]
    for number in signals:
        signal.signal(number, terminate)
    try:
        yield
    finally:
        for number in signals:
            signal.signal(number, signal.SIG_DFL)


def _dispatch(arguments: list[str]) -> int:
    """Imports only the command that is asked for, to start quickly."""
    name = arguments[0] if arguments and arguments[0] in COMMANDS else _overview(arguments)
    command = import_module(f"{__name__}.commands.{name}")
    parser = Parser(prog=f"queens {name}", description=command.__doc__)
    command.add_arguments(parser)
    parser.add_argument("--json", action="store_true", help="print the answer as JSON")
    options = parser.parse_args(arguments[1:])
    options.words = arguments  # for a remark that says how to run it again
    if getattr(options, "output", None) is not None:
        from queens.cli.files import check_output

        check_output(parser, options)
    status: int = command.run(options)
    return status


def _overview(arguments: list[str]) -> NoReturn:
    parser = Parser(prog="queens", description="Counts and enumerates n-queens solutions.")
    parser.add_argument("--version", action="version", version=f"queens {queens.__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for name, summary in COMMANDS.items():
        commands.add_parser(name, help=summary)
    parser.parse_args(arguments or ["--help"])
    parser.error("the command must come first")
