"""Counts and enumerates n-queens solutions.

>>> import queens
>>> queens.count(8)
92
"""

from queens.count import count

__version__ = "0.1.0"
__all__ = ["count"]
