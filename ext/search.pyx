# builds: avx512 avx2 portable
"""The row-by-row search, which lists solutions in lexicographic order, in every variant."""

include "search/board.pxi"
include "search/look_ahead.pxi"
include "search/levels.pxi"
include "search/paths.pxi"
include "search/least.pxi"
include "search/search.pxi"
include "search/torus_group.pxi"
include "search/torus.pxi"
