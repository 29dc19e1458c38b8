"""Show the version, the kernel in use and the default number of threads."""

from argparse import ArgumentParser, Namespace

import queens
from queens import kernels, machine
from queens.cli.output import ANSWERED, as_json


def add_arguments(parser: ArgumentParser) -> None:
    parser.epilog = "Set QUEENS_SIMD to avx512, avx2 or portable to force a kernel."


def run(options: Namespace) -> int:
    available = kernels.instruction_sets()
    facts = {
        "version": queens.__version__,
        "kernel": kernels.chosen(),
        "threads": machine.usable_cores(),
    }
    if options.json:
        print(as_json({**facts, "kernels": available}))
    else:
        for name, value in {**facts, "kernels": ", ".join(available)}.items():
            print(f"{name}: {value}")
    return ANSWERED
