# What a kernel does with each fitting pair of a member and a probe. The pair's table cell is
# the member's offset plus the probe's tag.

from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t

cdef enum:
    MAX_WEIGHT = 24
    PROBES_PER_BATCH = 2048  # of the match kernel
    WINDOW = 32  # two-byte cells in a cache line

ctypedef fused cell_t:
    uint8_t
    uint16_t
    uint32_t


cdef struct Reach:  # the probes that reach one block, in the order of their tags
    const uint32_t* codes
    size_t stride  # from one code word to the next
    size_t count
    int pairs


cdef struct Sharing:  # how much of a sum comes from the pairs that each placement is in
    uint64_t* by_member  # in the sieve's order
    uint64_t* of_block  # those of the block at hand
    uint64_t by_probe[PROBES_PER_BATCH]
    uint64_t by_code[MAX_PAIRS * PAIR_TABLE]  # the probes', under each byte of their codes
    uint64_t by_square[32 * 32]


cdef struct Visit:
    bint fills  # adds one to each pair's cell; or else adds the cell to the total
    int cell_size  # 1, 2 or 4 bytes
    bint tallied  # which kernel: tally.pxi, for cells of 1 or 2 bytes, or matches.pxi
    void* cells
    Sharing* shares  # or NULL; for the match kernel only
    # Summing: 128 bits, where no sum can pass 24 * 32! < 2^123.
    uint64_t factor
    uint64_t low
    uint64_t high


cdef inline void add_to_total(Visit* visit, uint64_t subtotal) noexcept nogil:
    """`subtotal` must be below 2^59, since the factor is at most 24."""
    subtotal *= visit.factor
    visit.low += subtotal
    visit.high += visit.low < subtotal


cdef inline void add_by_code(
    uint64_t* by_code, const uint32_t* code, size_t stride, int pairs, uint64_t share
) noexcept nogil:
    cdef int pair, byte
    for pair in range(pairs):
        byte = code_byte(pair)
        by_code[pair * PAIR_TABLE + ((code[byte // 4 * stride] >> (8 * (byte % 4))) & 255)] += share
