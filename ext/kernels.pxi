# Every kernel, compiled once for each instruction set.

include "buffer.pxi"
include "stop.pxi"

include "split/axis.pxi"
include "split/placements.pxi"
include "split/quarter.pxi"
include "split/blocks.pxi"
include "split/visit.pxi"
include "split/matches.pxi"
include "split/records.pxi"
include "split/tally.pxi"
include "split/table.pxi"
include "split/sieve.pxi"
include "split/walk.pxi"
include "split/colour.pxi"
include "split/tile.pxi"

include "solutions/rows.pxi"
include "solutions/images.pxi"
include "solutions/check.pxi"
include "solutions/text.pxi"

include "search/levels.pxi"
include "search/paths.pxi"
include "search/least.pxi"
include "search/search.pxi"
include "search/symmetric.pxi"
