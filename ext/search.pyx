# builds: avx512 avx2 portable
"""The row-by-row search, which lists solutions in lexicographic order."""

include "search/levels.pxi"
include "search/paths.pxi"
include "search/least.pxi"
include "search/search.pxi"
