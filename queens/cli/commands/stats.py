"""Show how large the search for all solutions is, and how the solutions fall into classes."""

from argparse import ArgumentParser, Namespace
from collections.abc import Mapping
from math import comb, factorial, log10

from queens import arguments
from queens.burnside import classes_by_size, count_symmetric
from queens.cli.options import (
    add_approximate,
    add_seed,
    add_threads,
    add_timeout,
    check_error,
    integer,
)
from queens.cli.output import ANSWERED, as_json
from queens.cli.progress import Meter
from queens.engines.prefixes import seconds_below
from queens.enumeration.profile import search_profile
from queens.puzzle import Puzzle
from queens.run.places import choose_place
from queens.watching import reporter
from queens.words import counted

SIMKIN, SIMKIN_LABEL = 0.143, "Simkin's (0.143 n)^n"
LARGEST_PROFILED = 20  # the next takes hours
SPACES = {
    "any_squares": "any n squares",
    "one_a_row": "one queen a row",
    "one_a_row_and_column": "one a row and column",
    "queens_placed": "queens placed by backtracking",
}


def add_arguments(parser: ArgumentParser) -> None:
    sizes = f"a board size up to 10,000; past {LARGEST_PROFILED} the count is approximate"
    parser.add_argument("n", type=integer, metavar="N", help=sizes)
    parser.add_argument("--exact", action="store_true", help="search, however long it takes")
    add_approximate(parser)
    add_threads(parser)
    add_timeout(parser)
    add_seed(parser)


def run(options: Namespace) -> int:
    if options.exact and options.approximate:
        raise ValueError("--exact cannot be used with --approximate")
    options.approximate |= (
        arguments.sampled_size(options.n) > LARGEST_PROFILED and not options.exact
    )
    check_error(options)
    (_approximate if options.approximate else _exact)(options)
    return ANSWERED


def _exact(options: Namespace) -> None:
    n, threads = arguments.board_size(options.n), options.threads
    with Meter(f"the plain search of n = {n}") as meter:
        meter.expect(seconds_below(n)[0] / choose_place(threads).cores)
        profile = search_profile(n, threads=threads, progress=reporter(options.timeout, meter))
    count, simkin = profile[-1] if n else 1, (SIMKIN * n) ** n
    spaces = _spaces(n) | {"queens_placed": sum(profile)}
    half, quarter = (count_symmetric(n, turn, threads=threads) for turn in ("half", "quarter"))
    classes = classes_by_size(n, count, half, quarter)
    if options.json:
        facts = {
            "n": n,
            "count": str(count),
            "simkin": simkin,
            "search_spaces": {name: str(value) for name, value in spaces.items()},
            "profile": [str(queens) for queens in profile],
            "classes_by_size": {members: str(number) for members, number in classes.items()},
            "fundamental": str(sum(classes.values())),
        }
        print(as_json(facts))
        return
    _print_sections(
        {
            f"Search spaces for n = {n}": {SPACES[name]: value for name, value in spaces.items()},
            "Queens placed in each row": {f"row {i}": nodes for i, nodes in enumerate(profile, 1)},
            "Classes under the eight symmetries": {
                **{f"with {counted(k, 'solution')}": m for k, m in classes.items()},
                "in all": sum(classes.values()),
            },
            "Solutions": {"counted": count, SIMKIN_LABEL: round(simkin, 1)},
        }
    )


def _approximate(options: Namespace) -> None:
    from queens.cli.approximate import approximate_answer
    from queens.sampling.approximation import scientific

    n, deadline = options.n, arguments.deadline(options.timeout)
    spaces = {name: log10(value) for name, value in _spaces(n).items()}
    simkin = n * log10(SIMKIN * n) if n else 0.0
    with approximate_answer(Puzzle(n), options, deadline) as (text, fields):
        if options.json:
            print(as_json(fields | {"simkin_log10": simkin, "search_spaces_log10": spaces}))
        else:
            lines = {SPACES[name]: scientific(value) for name, value in spaces.items()}
            solutions = {"approximately": text, SIMKIN_LABEL: scientific(simkin)}
            _print_sections({f"Search spaces for n = {n}": lines, "Solutions": solutions})


def _spaces(n: int) -> dict[str, int]:
    """Returns the sizes of the search spaces that have a formula."""
    return dict(zip(SPACES, (comb(n * n, n), n**n, factorial(n)), strict=False))


def _print_sections(sections: Mapping[str, Mapping[str, float | str]]) -> None:
    def spelled(value: float | str) -> str:
        return value if isinstance(value, str) else f"{value:,}"

    width = max(len(spelled(value)) for lines in sections.values() for value in lines.values())
    blocks = [
        "\n".join([title, *(f"  {name:<31}{spelled(v):>{width}}" for name, v in lines.items())])
        for title, lines in sections.items()
        if lines
    ]
    print(*blocks, sep="\n\n")
