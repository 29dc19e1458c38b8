"""Show how large the search for all solutions is, and how the solutions fall into classes."""

from argparse import ArgumentParser, Namespace
from math import comb, factorial

from queens.burnside import classes_by_size, count_symmetric
from queens.cli.options import add_threads, size
from queens.cli.output import ANSWERED, as_json
from queens.cli.progress import Meter
from queens.engines.prefixes import seconds_below
from queens.enumeration.profile import search_profile
from queens.run.places import choose_place

SIMKIN = 0.143
SPACES = {
    "any_squares": "any n squares",
    "one_a_row": "one queen a row",
    "one_a_row_and_column": "one a row and column",
    "queens_placed": "queens placed by backtracking",
}


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("n", type=size, metavar="N", help="a board size; past 18 it takes minutes")
    add_threads(parser)


def run(options: Namespace) -> int:
    n, threads = options.n, options.threads
    with Meter(f"the plain search of n = {n}") as meter:
        meter.expect(seconds_below(n)[0] / choose_place(threads).cores)
        profile = search_profile(n, threads=threads, progress=meter)
    count, simkin = profile[-1] if n else 1, (SIMKIN * n) ** n
    spaces = dict(zip(SPACES, (comb(n * n, n), n**n, factorial(n), sum(profile)), strict=True))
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
        return ANSWERED
    _print_sections(
        {
            f"Search spaces for n = {n}": {SPACES[name]: value for name, value in spaces.items()},
            "Queens placed in each row": {f"row {i}": nodes for i, nodes in enumerate(profile, 1)},
            "Classes under the eight symmetries": {
                **{f"with {k} solution{'s' * (k > 1)}": number for k, number in classes.items()},
                "in all": sum(classes.values()),
            },
            "Solutions": {"counted": count, "Simkin's (0.143 n)^n": round(simkin, 1)},
        }
    )
    return ANSWERED


def _print_sections(sections: dict[str, dict[str, float]]) -> None:
    width = max(len(f"{value:,}") for lines in sections.values() for value in lines.values())
    blocks = [
        "\n".join([title, *(f"  {name:<31}{value:>{width},}" for name, value in lines.items())])
        for title, lines in sections.items()
        if lines
    ]
    print(*blocks, sep="\n\n")
