"""The `queens` command. Each subcommand is a module with `add_arguments` and `run`."""

from __future__ import annotations

import argparse
import errno
import os
import sys
from importlib import import_module

import queens
from queens.cli.output import BAD_INPUT, INTERRUPTED, NO, UNFINISHED, remark

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import NoReturn

COMMANDS = {
    "count": "count the solutions on an n x n board",
    "info": "show the version, kernel and threads",
}
OUT_OF_SPACE = errno.ENOSPC, errno.EDQUOT, errno.EFBIG


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise ValueError(f"{message} (see `{self.prog} --help`)")


def main(arguments: list[str] | None = None) -> int:
    """Runs a command and returns its exit status. A failure is one line on standard error."""
    try:
        status = _dispatch(sys.argv[1:] if arguments is None else arguments)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:  # the reader has all that it wants
        _abandon_output()
        return 0
    except (ValueError, TypeError) as error:
        remark(str(error))
        return BAD_INPUT
    except ArithmeticError as error:
        remark(str(error))
        return NO
    except MemoryError as error:
        remark(f"out of memory: {error}")
        return UNFINISHED
    except OSError as error:
        _abandon_output()
        remark(
            f"{error.filename}: {error.strerror}"
            if error.filename
            else error.strerror or str(error)
        )
        return UNFINISHED if error.errno in OUT_OF_SPACE else BAD_INPUT
    return status


def _dispatch(arguments: list[str]) -> int:
    """Imports only the command that is asked for, to start quickly."""
    name = arguments[0] if arguments and arguments[0] in COMMANDS else _overview(arguments)
    command = import_module(f"{__name__}.{name}")
    parser = Parser(prog=f"queens {name}", description=command.__doc__)
    command.add_arguments(parser)
    parser.add_argument("--json", action="store_true", help="print the answer as JSON")
    status: int = command.run(parser.parse_args(arguments[1:]))
    return status


def _overview(arguments: list[str]) -> NoReturn:
    parser = Parser(prog="queens", description="Counts and enumerates n-queens solutions.")
    parser.add_argument("--version", action="version", version=f"queens {queens.__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for name, summary in COMMANDS.items():
        commands.add_parser(name, help=summary)
    parser.parse_args(arguments or ["--help"])
    parser.error("the command must come first")


def _abandon_output() -> None:
    """Keeps the interpreter from failing again, at exit, on what standard output refused."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
