"""Slow, plain statements of what the package computes. Nothing here imports it."""

from fractions import Fraction
from functools import cache
from itertools import combinations, permutations, product


@cache
def solutions(n):
    def extend(columns):
        row = len(columns)
        if row == n:
            yield columns
        for column in range(n):
            if all(column != c and abs(column - c) != row - r for r, c in enumerate(columns)):
                yield from extend((*columns, column))

    return list(extend(()))


def images(solution):
    """All eight, with repeats."""
    n = len(solution)
    squares, found = list(enumerate(solution)), []
    for _ in range(4):
        squares = [(column, n - 1 - row) for row, column in squares]
        found.append(tuple(column for _, column in sorted(squares)))
        found.append(tuple(n - 1 - column for _, column in sorted(squares)))
    return found


def fundamental_solutions(n):
    return [solution for solution in solutions(n) if solution == min(images(solution))]


@cache
def sets_by_rank(width, size):
    return [mask for mask in range(2**width) if mask.bit_count() == size]


def lines_of(n, a, ranks):
    """The rows and columns of the dark queens, for the ranks of (C, A, B, D)."""
    even = list(range(0, n, 2))
    odd = list(range(1, n, 2)) if n % 2 else list(range(n - 1, 0, -2))

    def chosen(lines, size, rank):
        mask = sets_by_rank(len(lines), size)[rank]
        return [line for number, line in enumerate(lines) if mask >> number & 1]

    c, a_rank, b, d = ranks
    rows = chosen(even, a, a_rank) + chosen(odd, a - n % 2, c)
    columns = chosen(even, a, b) + chosen(odd, a - n % 2, d)
    return sorted(rows), sorted(columns)


def weight(n, a, ranks):
    """How many tuples this one stands for."""
    c, d = ranks[0], ranks[3]
    if n % 2:
        sets = sets_by_rank(n // 2, a - 1)
        reversals = [
            sum(1 << n // 2 - 1 - i for i in range(n // 2) if sets[r] >> i & 1) for r in (c, d)
        ]
        if sets[c] > reversals[0] or sets[d] > reversals[1] or d > c:
            return 0
        return 2 ** ((sets[c] != reversals[0]) + (sets[d] != reversals[1]) + (c != d))
    keys = list(ranks)
    if 4 * a == n:
        sets = sets_by_rank(n // 2, a)
        keys = [min(rank, sets.index(2 ** (n // 2) - 1 - sets[rank])) for rank in ranks]
    if keys[0] != c or max(keys) > c:
        return 0
    return Fraction(8, keys.count(c))


def placements(rows, columns, colour):
    """Non-attacking placements on exactly these lines, all on one colour."""
    even_rows, odd_rows = ([row for row in rows if row % 2 == parity] for parity in (0, 1))
    for_even, for_odd = ([c for c in columns if c % 2 == parity] for parity in (colour, 1 - colour))
    total = 0
    for first, second in product(permutations(for_even), permutations(for_odd)):
        queens = list(zip(even_rows + odd_rows, first + second, strict=True))
        total += len({r + c for r, c in queens}) == len({r - c for r, c in queens}) == len(queens)
    return total


def colour_counts(n, a, ranks, count=placements):
    rows, columns = lines_of(n, a, ranks)
    other_rows, other_columns = (sorted(set(range(n)) - set(lines)) for lines in (rows, columns))
    return count(rows, columns, 0), count(other_rows, other_columns, 1)


def split_sum(n, a, ranges, count=placements):
    """Three times the weighted sum of dark * light over the ranges of (C, A, B, D)."""
    total = 0
    for ranks in product(*ranges):
        if factor := weight(n, a, ranks):
            dark, light = colour_counts(n, a, ranks, count)
            total += 3 * factor * dark * light
    return total


def attack(first, second):
    rows, columns = first[0] - second[0], first[1] - second[1]
    return first != second and (rows == 0 or columns == 0 or abs(rows) == abs(columns))


def squares(n):
    return list(product(range(n), repeat=2))


def completions(n, queens=(), blocked=(), sums=(), differences=()):
    return [
        solution
        for solution in solutions(n)
        if all(solution[row] == column for row, column in queens)
        and not any(
            (r, c) in blocked or r + c in sums or r - c in differences
            for r, c in enumerate(solution)
        )
    ]


def random_board(rng, largest=9):
    """The arguments of a board. About half of them can be completed."""
    n = rng.randint(0, largest)
    queens = list(enumerate(rng.choice(solutions(n) or [()]))) if rng.random() < 0.7 else squares(n)

    def some(items, most):
        return rng.sample(items, rng.randint(0, min(most, len(items))))

    return (
        n,
        some(queens, 2),
        some(squares(n), rng.choice([0, n, 2 * n])),
        some(range(2 * n - 1), rng.choice([0, 3])),
        some(range(1 - n, n), rng.choice([0, 3])),
    )


@cache
def reach(n, queen):
    return frozenset(s for s in squares(n) if s == queen or attack(s, queen))


def covered(n, queens):
    return len(frozenset().union(*(reach(n, queen) for queen in queens)))


def peaceful(pieces, attack=attack):
    return not any(attack(*pair) for pair in combinations(pieces, 2))


def turned(n, squares):
    """The eight images of a set of squares."""
    for _ in range(4):
        squares = [(column, n - 1 - row) for row, column in squares]
        yield tuple(sorted(squares))
        yield tuple(sorted((column, row) for row, column in squares))


def attack_each_other(first, second, n, variant):
    down, across = abs(first[0] - second[0]), abs(first[1] - second[1])
    return (
        0 in (down, across)
        or down == across
        or (variant == "torus" and down + across == n)
        or (variant == "superqueens" and down * across == 2)
    )


def suits_variant(solution, variant):
    pairs = combinations(enumerate(solution), 2)
    return not any(attack_each_other(*pair, len(solution), variant) for pair in pairs)


def extensions(n, prefix, variant):
    row = len(prefix)
    if row == n:
        return [tuple(prefix)]
    return [
        solution
        for column in range(n)
        if not any(
            attack_each_other(above, (row, column), n, variant) for above in enumerate(prefix)
        )
        for solution in extensions(n, (*prefix, column), variant)
    ]


def torus_images(solution):
    """Those that start in column 0, as all that a few generators reach. Each has n translates."""
    n = len(solution)
    moves = [lambda r, c: (r + 1, c), lambda r, c: (r, -c), lambda r, c: (r + c, r - c)]
    moves += [lambda r, c, k=k: (k * r, k * c) for k in (2, 3, 5) if n % k]
    found, new = set(), {tuple((column - solution[0]) % n for column in solution)}
    while new:
        found |= new
        images = (
            {row % n: column for row, column in map(move, range(n), known)}
            for known in new
            for move in moves
        )
        new = {tuple((image[row] - image[0]) % n for row in range(n)) for image in images} - found
    return found
