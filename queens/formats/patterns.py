"""Regular expressions that are compiled on first use.

Compiling all those of the readers takes 12 ms, and a file needs only a few.
"""

import re
from typing import TYPE_CHECKING

__all__ = ["lazy_pattern"]

if TYPE_CHECKING:
    from re import compile as lazy_pattern
else:

    class lazy_pattern:
        """Stands in for `re.compile`, except as an argument of the functions of `re`."""

        def __init__(self, pattern, flags=0):
            self.pattern, self._flags = pattern, flags

        def __getattr__(self, name):
            value = vars(self)[name] = getattr(re.compile(self.pattern, self._flags), name)
            return value
