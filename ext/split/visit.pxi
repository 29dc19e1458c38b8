# What a kernel does with each fitting pair of a member and a probe. The pair's table cell is
# the member's offset plus the probe's tag.

from libc.stdint cimport uint16_t, uint32_t, uint64_t

cdef enum:
    MAX_WEIGHT = 24
    WINDOW = 32  # narrow cells in a cache line; a member's row is a whole number of windows

ctypedef fused cell_t:
    uint16_t
    uint32_t

cdef enum Action:
    FILL_NARROW  # add one to the cell
    FILL_WIDE
    SUM_NARROW  # add the cell to the total
    SUM_WIDE


cdef struct Reach:  # the probes that reach one block, in the order of their tags
    const uint32_t* codes
    size_t stride  # from one code word to the next
    size_t count
    int pairs


cdef struct Visit:
    Action action
    bint tallied  # which kernel: tally.pxi, for narrow cells only, or matches.pxi
    void* cells
    # Filling: the OR of every value stored. Cells grow by at most 16, so none wraps unseen.
    uint32_t seen
    # Summing: 128 bits, where no sum can pass 24 * 32! < 2^123.
    uint64_t factor
    uint64_t low
    uint64_t high


cdef inline void add_to_total(Visit* visit, uint64_t subtotal) noexcept nogil:
    """`subtotal` must be below 2^59, since the factor is at most 24."""
    subtotal *= visit.factor
    visit.low += subtotal
    visit.high += visit.low < subtotal
