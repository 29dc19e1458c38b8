"""What a count is of: a board, its given queens and banned squares, an imposed turn, the variant.

This is on the path of every count, so it imports neither NumPy nor `dataclasses`.
"""

from __future__ import annotations

from array import array

from queens import arguments
from queens.words import counted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import NoReturn, SupportsIndex

    Square = tuple[int, int]

TURNS = {"half": 2, "quarter": 4}  # how many of each make a whole turn
VARIANTS = "plain", "torus", "superqueens"


class Puzzle:
    """An immutable question whose solutions can be counted. Equal puzzles have the same text.

    Squares are (row, column) from 0. `sums` and `differences` ban the diagonals with that
    row + column or row - column. With a `turn`, only the solutions that it keeps are wanted.

    >>> print(Puzzle(8, queens=[(4, 1), (3, 3)], sums=[7]))
    n=8 queens=3.3,4.1 sums=7
    >>> Puzzle.parse("n=12 turn=half") == Puzzle(12, turn="half")
    True
    """

    __slots__ = ("blocked_numbers", "differences", "n", "queen_numbers", "sums", "turn", "variant")

    n: int
    queen_numbers: bytes  # row * n + column, ascending, in 64 bits each: there can be millions
    blocked_numbers: bytes
    sums: tuple[int, ...]
    differences: tuple[int, ...]
    turn: str | None
    variant: str

    def __init__(
        self,
        n: SupportsIndex,
        *,
        queens: Iterable[Square] | bytes = b"",
        blocked: Iterable[Square] | bytes = b"",
        sums: Iterable[int] = (),
        differences: Iterable[int] = (),
        turn: str | None = None,
        variant: str = "plain",
    ) -> None:
        size = arguments.any_board_size(n)
        if turn is not None and turn not in TURNS:
            raise ValueError(f'the symmetry must be "half" or "quarter", not {turn!r}')
        fields = {
            "n": size,
            "queen_numbers": queens if isinstance(queens, bytes) else _packed(queens, size),
            "blocked_numbers": blocked if isinstance(blocked, bytes) else _packed(blocked, size),
            "sums": _diagonals(sums, 0, size),
            "differences": _diagonals(differences, 1 - size, size),
            "turn": turn,
            "variant": known_variant(variant),
        }
        for name, value in fields.items():
            object.__setattr__(self, name, value)

    @classmethod
    def parse(cls, text: str) -> Puzzle:
        """The puzzle whose canonical text this is. Any other text raises ValueError."""
        fields = dict(word.split("=") for word in text.split())

        def items(name: str) -> list[str]:
            return fields[name].split(",") if name in fields else []

        def squares(name: str) -> list[Square]:
            pairs = (item.split(".") for item in items(name))
            return [(int(row), int(column)) for row, column in pairs]

        puzzle = cls(
            int(fields.get("n", "")),
            queens=squares("queens"),
            blocked=squares("blocked"),
            sums=map(int, items("sums")),
            differences=map(int, items("differences")),
            turn=fields.get("turn"),
            variant=fields.get("variant", "plain"),
        )
        if str(puzzle) != text:
            raise ValueError(f"{text!r} is not the text of a puzzle")
        return puzzle

    @property
    def queens(self) -> tuple[Square, ...]:
        return self._squares(self.queen_numbers)

    @property
    def blocked(self) -> tuple[Square, ...]:
        return self._squares(self.blocked_numbers)

    @property
    def queen_count(self) -> int:
        return len(self.queen_numbers) // 8

    @property
    def blocked_count(self) -> int:
        return len(self.blocked_numbers) // 8

    @property
    def is_open(self) -> bool:
        """Whether no queen is given and no square is banned."""
        return not (self.queen_numbers or self.blocked_numbers or self.sums or self.differences)

    @property
    def is_plain(self) -> bool:
        """Whether it is the n-queens problem itself."""
        return self.is_open and self.turn is None and self.variant == "plain"

    @property
    def title(self) -> str:
        """A short name for messages, such as "n = 8 with 2 queens"."""
        parts = {
            "queen": self.queen_count,
            "blocked square": self.blocked_count,
            "banned diagonal": len(self.sums) + len(self.differences),
        }
        facts = [counted(size, noun) for noun, size in parts.items() if size]
        if self.turn:
            facts.append(f"{self.turn}-turn symmetry")
        title = f"n = {self.n}" if self.variant == "plain" else f"n = {self.n} ({self.variant})"
        return f"{title} with {' and '.join(facts)}" if facts else title

    def __str__(self) -> str:
        """The canonical text. Journals store it, so it never changes."""
        fields = {
            "n": str(self.n),
            "variant": None if self.variant == "plain" else self.variant,
            "turn": self.turn,
            "queens": ",".join(f"{row}.{column}" for row, column in self.queens),
            "blocked": ",".join(f"{row}.{column}" for row, column in self.blocked),
            "sums": ",".join(map(str, self.sums)),
            "differences": ",".join(map(str, self.differences)),
        }
        return " ".join(f"{name}={value}" for name, value in fields.items() if value)

    def __repr__(self) -> str:
        return f"Puzzle.parse({str(self)!r})"

    def __eq__(self, other: object) -> bool:
        return self._key() == other._key() if isinstance(other, Puzzle) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._key())

    def __setattr__(self, name: str, value: object = None) -> NoReturn:
        raise AttributeError("a Puzzle cannot be changed; make a new one")

    __delattr__ = __setattr__

    def __reduce__(self) -> tuple[object, ...]:
        return Puzzle.parse, (str(self),)

    def _squares(self, numbers: bytes) -> tuple[Square, ...]:
        return tuple(divmod(number, self.n) for number in memoryview(numbers).cast("q"))

    def _key(self) -> tuple[object, ...]:
        squares = self.queen_numbers, self.blocked_numbers, self.sums, self.differences
        return self.n, squares, self.turn, self.variant


def known_variant(variant: str) -> str:
    """`variant` itself, if it is one of VARIANTS. Anything else raises ValueError."""
    if variant not in VARIANTS:
        raise ValueError(f"variant must be one of {', '.join(VARIANTS)}, not {variant!r}")
    return variant


def _packed(squares: Iterable[Square], n: int) -> bytes:
    ordered = sorted({(row, column) for row, column in squares})
    if not all(0 <= row < n and 0 <= column < n for row, column in ordered):
        raise ValueError(f"a square is off the {n} x {n} board")
    return array("q", [row * n + column for row, column in ordered]).tobytes()


def _diagonals(diagonals: Iterable[int], first: int, n: int) -> tuple[int, ...]:
    ordered = tuple(sorted(set(diagonals))) if diagonals else ()
    if ordered and not first <= ordered[0] <= ordered[-1] <= first + 2 * n - 2:
        raise ValueError(f"a diagonal is off the {n} x {n} board")
    return ordered
