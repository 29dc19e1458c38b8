"""The pieces, as SVG paths in a square of side 100."""


def _ball(x: float, y: float, radius: float) -> str:
    arc = f"a{radius} {radius} 0 1 1"
    return f"M{x - radius} {y}{arc} {2 * radius} 0{arc} {-2 * radius} 0z"


_FOOT = "M28 76h44q5 0 5 5v5H23v-5q0-5 5-5z"
_TIPS = (15, 33), (31, 22), (50, 17), (69, 22), (85, 33)

PATHS = {
    "queen": "M28 72L15 33l19 20-3-31 13 28 6-33 6 33 13-28-3 31 19-20-13 39z"
    + "".join(_ball(x, y, 5) for x, y in _TIPS)
    + _FOOT,
    "rook": "M32 72l3-31-7-6V17h10v8h7v-8h10v8h7v-8h10v18l-7 6 3 31z" + _FOOT,
    "bishop": "M36 72l3-9Q22 46 50 22l7 7-8 15 4 2 8-12q13 16 0 29l3 9z"
    + _ball(50, 17, 5.5)
    + _FOOT,
    "king": "M31 72L19 47c-4-15 17-20 28-7V27h-8v-6h8v-9h6v9h8v6h-8v13c11-13 32-8 28 7L69 72z"
    + _FOOT,
    "knight": "M32 72c0-12 13-16 16-28l-13 7-6 7-10-6c0-7 10-18 17-27l1-11 8 7 4-8 4 9"
    "c19 4 22 28 18 50zM37 33a2.5 2.5 0 1 0 5 0a2.5 2.5 0 1 0-5 0z" + _FOOT,
    "square": "M4 4h92v92H4z",
}
