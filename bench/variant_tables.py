"""The tables of docs/speed.md for the torus and superqueens."""

import subprocess
from functools import partial
from pathlib import Path
from random import Random

import queens
from bench import baselines
from bench.timing import Table, best, spelled, timed, timings
from queens import oeis
from queens.cli.output import duration
from queens.engines.prefixes import children

SAMPLER = Path(__file__).with_name("variants_sample.c")
SAMPLED_PREFIXES = 200
# Each board, with the length of the prefixes at which the baseline is sampled; 0 runs it whole.
BOARDS = {
    "torus": {19: 0, 23: 5, 25: 6},
    "superqueens": {17: 0, 18: 0, 19: 4, 20: 4},
}


def checked_count(n: int, variant: str, threads: int) -> None:
    if queens.count(n, variant=variant, threads=threads) != oeis.terms(oeis.COUNTS[variant])[n]:
        raise SystemExit(f"the count of n = {n} ({variant}) is wrong")


def textbook(n: int, variant: str, rows: int) -> tuple[float, str] | None:
    """The baseline's seconds for the whole board, and the share of it that was run."""
    if not (program := baselines.from_folder("variants.c")):
        return None
    if not rows:
        return timed(subprocess.check_output, [program, str(n), variant])[0], "all"
    prefixes = [bytes([column]) for column in range(1 if variant == "torus" else (n + 1) // 2)]
    for _ in range(rows - 1):
        prefixes = [child for prefix in prefixes for child in children(n, prefix, variant)]
    sample = Random(n).sample(prefixes, SAMPLED_PREFIXES)
    lines = "\n".join(" ".join(map(str, [rows, *prefix])) for prefix in sample)
    command = [baselines.compiled(SAMPLER), str(n), variant]
    seconds = float(subprocess.check_output(command, input=lines, text=True).split()[1])
    return seconds * len(prefixes) / len(sample), f"{len(sample)} of {len(prefixes):,} prefixes"


def variant_counts() -> Table:
    yield ["variant", "n", "`count`", "on 2 threads", "textbook C", "timed on", "ratio"]
    for variant, boards in BOARDS.items():
        for n, rows in boards.items():
            ours, theirs = min(timings(partial(checked_count, n, variant, 1))), ["", "", ""]
            if measured := textbook(n, variant, rows):
                theirs = [spelled(measured[0]), measured[1], f"{measured[0] / ours:,.0f}"]
            yield [variant, n, spelled(ours), best(checked_count, n, variant, 2), *theirs]


def variant_estimates() -> Table:
    yield ["variant", "n", "estimated time", "estimated count", "known count"]
    for variant, n in ("torus", 29), ("torus", 31), ("superqueens", 24):
        result = queens.estimate(n, variant=variant, threads=1)
        count = f"{result.count:.2e} +/- {result.count_error / result.count:.0%}"
        known = oeis.terms(oeis.COUNTS[variant]).get(n)
        time = duration(result.seconds, result.seconds_error)
        yield [variant, n, time, count, f"{known:.2e}" if known else ""]


TABLES = {"variants": variant_counts, "variant-estimates": variant_estimates}
