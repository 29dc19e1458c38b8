"""Non-attacking queens, rooks, bishops, kings and knights. See docs/pieces.md.

>>> [maximum(piece, 8).size for piece in PIECES]
[8, 8, 14, 16, 32]
>>> count("king", 8)
281571
"""

from queens.pieces.counting import count
from queens.pieces.largest import PIECES, Maximum, maximum, most

__all__ = ["PIECES", "Maximum", "count", "maximum", "most"]
