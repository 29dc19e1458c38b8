"""The tables on the related problems."""

from statistics import median

from bench import related_baselines as baselines
from bench.timing import Table, best, spelled, timed
from queens import cover, domination, figures, pieces

SEEDS = 5
# Each problem's call here, and the same for CP-SAT.
RIVALS = {
    "cover, n = 9, q = 3": (
        lambda: cover.maximum(9, 3).covered,
        lambda: baselines.most_covered(9, 3),
    ),
    "domination, n = 9": (
        lambda: domination.minimum(9).size,
        lambda: baselines.fewest_dominating(9),
    ),
    "count 9 kings, n = 6": (lambda: pieces.count("king", 6), lambda: baselines.count_kings(6, 9)),
    "count (8, 8, 2) figures": (
        lambda: figures.count(8, 8, 2),
        lambda: baselines.count_figures(8, 8, 2),
    ),
}


def beside_a_solver() -> Table:
    yield ["problem", "queens", "CP-SAT"]
    for name, (ours, theirs) in RIVALS.items():
        seconds, answer = timed(theirs)
        if answer != ours():
            raise SystemExit(f"the answers to {name} differ")
        yield [name, best(ours), spelled(seconds)]


def covers() -> Table:
    yield ["q", "loss, n = 39 / 40", "optima", "classes", "time at n = 40"]
    for q in range(2, 12):
        odd, (seconds, even) = cover.maximum(39, q), timed(cover.maximum, 40, q)
        optima, classes = (
            " / ".join(str(len(getattr(found, name))) for found in (odd, even))
            for name in ("placements", "classes")
        )
        yield [q, f"{odd.loss} / {even.loss}", optima, classes, spelled(seconds)]


def thresholds() -> Table:
    yield ["q", "non-attacking", "stabilizing", "searched to", "proved beyond", "time"]
    for q in range(1, 9):
        seconds, found = timed(cover.thresholds, q)
        proved = "yes" if found.proved else "no"
        yield [
            q,
            found.non_attacking,
            found.stabilizing,
            found.searched_to,
            proved,
            spelled(seconds),
        ]


def dominating() -> Table:
    yield ["n", "queens", "time", "independent", "time", "smallest sets", "time"]
    for n in (8, *range(11, 18)):
        row = [n]
        for independent in False, True:
            seconds, found = timed(domination.minimum, n, independent=independent)
            row += [found.size, spelled(seconds)]
        seconds, sets = timed(domination.count, n) if n <= 15 else (None, "")
        yield [*row, sets, spelled(seconds) if seconds else ""]


def other_pieces() -> Table:
    yield ["piece", "n", "slowest k", "its time"]
    for piece in pieces.PIECES:
        n = 100 if piece in ("rook", "bishop") else 10
        seconds, k = max(
            (timed(pieces.count, piece, n, k)[0], k) for k in range(pieces.most(piece, n) + 1)
        )
        yield [piece, n, k, spelled(seconds)]


def finding_figures() -> Table:
    yield ["type", "method", "median", "slowest"]
    for method, types in [
        ("anneal", [(4, 4, 2), (11, 11, 3), (14, 14, 4), (11, 10, 3)]),
        ("auto", [(11, 10, 3), (17, 17, 5), (20, 20, 6), (25, 25, 7), (28, 28, 8)]),
    ]:
        for case in types:
            times = [
                timed(figures.find, *case, method=method, seed=seed)[0] for seed in range(SEEDS)
            ]
            yield [case, method, spelled(median(times)), spelled(max(times))]


TABLES = {
    "solver": beside_a_solver,
    "cover": covers,
    "thresholds": thresholds,
    "domination": dominating,
    "pieces": other_pieces,
    "figures": finding_figures,
}
