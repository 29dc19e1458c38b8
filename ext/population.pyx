# builds: avx512 avx2 portable
"""Unbiased estimates of a board's count, by sequential Monte Carlo.

A walker places a queen in each row in turn, on a free square drawn by its weight, and divides its
own weight by the chance of that draw. The mean final weight is the count, whatever the squares'
weights are. Good ones keep the variance from growing with n, as an annealed chain's does: here a
square's weight is its share in the guide, over the chance that its three lines stay free so long.

Now and then, walkers that promise much are split and those that promise little are thinned out,
in a way that keeps each one's expected weight. So the families that descend from the first walkers
are unbiased and uncorrelated, and their spread gives the error.

Walkers fill the vector lanes. Each is a bit for every line that is still free.
"""

cimport cython
from libc.math cimport M_LOG2E, fabs, ldexp, log2
from libc.stdint cimport int32_t, int64_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from chance cimport random_bits, random_fraction, start_stream
from lines cimport COLUMNS, Square, line_through
from vector cimport (
    LANES, vec, vec_among_16, vec_gather, vec_lane_numbers, vec_load, vec_select, vec_splat,
    vec_store,
)

from queens.kernels.control cimport Stop, Watch
from queens.kernels.memory cimport Arena, Buffer, Rows
from queens.kernels.remainder cimport Remainder

include "population/guide.pxi"
include "population/tables.pxi"
include "population/outlook.pxi"
include "population/walkers.pxi"
