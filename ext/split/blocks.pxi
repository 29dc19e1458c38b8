# A block is BLOCK placements sliced by bit: for each diagonal, a vector of the members that
# use it. Member i * LANES + lane is bit i of that lane.
#
# A block's pair tables hold, for each pair of a quarter's rows and each two columns, the members
# that neither of those queens attacks. The members that fit a whole placement are then one
# load for each byte of its code.

from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memcpy

from bits cimport lowest_bit
from vector cimport LANES, vec, vec_load, vec_misses, vec_splat, vec_swap_bits

cdef extern from *:
    """
    #define BLOCK (32 * LANES)
    """
    enum: BLOCK


cdef void transpose_bits(vec* rows) noexcept nogil:
    """In each lane, swaps bit i of vector j with bit j of vector i."""
    cdef:
        int distance = 16, i
        uint32_t low = 0xffff
    while distance:
        i = 0
        while i < 32:
            vec_swap_bits(&rows[i], &rows[i + distance], distance, low)
            i = (i + distance + 1) & ~distance
        distance >>= 1
        low ^= low << distance


cdef inline uint32_t shared_by(const uint32_t* inner) noexcept nogil:
    """The inner diagonals that all the members of a block use, before it is sliced."""
    cdef uint32_t shared = ~0u
    cdef size_t i
    for i in range(BLOCK):
        shared &= inner[i]
    return shared


cdef inline vec safe_from(
    const vec* free, const Squares* squares, int row, int column
) noexcept nogil:
    return free[squares.bits[row][column][0]] & free[squares.bits[row][column][1]]


cdef inline uint32_t live_columns(const Squares* squares, int row, uint32_t unused) noexcept nogil:
    cdef uint32_t live = 0
    cdef int part
    cdef vec diagonals
    for part in range(MAX_WIDTH // LANES):
        diagonals = vec_load(&squares.inner[row][part * LANES])
        live |= vec_misses(diagonals, vec_splat(unused)) << (part * LANES)
    return live & squares.open[row]


cdef void fill_pair_tables(
    vec* tables, const vec* inner, const vec* outer, int diagonals, const Squares* squares,
    uint32_t unused,
) noexcept nogil:
    """Skips the entries with a queen on one of the inner diagonals `unused`."""
    cdef:
        vec free[64]
        vec first[4]
        vec* first_entry[4]
        vec second[MAX_WIDTH]
        size_t second_offset[MAX_WIDTH]
        vec* table
        int pair, row, column = 0, i, seconds, j
        uint32_t live
    for i in range(32):
        free[i] = ~inner[i]
    for i in range(diagonals - 32):
        free[32 + i] = ~outer[i]
    if squares.rows == 0:
        tables[0] = vec_splat(0)
        for i in range(diagonals):  # only padding has no free diagonal
            tables[0] |= free[i]
    for pair in range((squares.rows + 1) // 2):
        row, table = 2 * pair, tables + pair * PAIR_TABLE
        if row + 1 == squares.rows:
            for column in range(squares.width):
                table[column] = safe_from(free, squares, row, column)
            break
        live, seconds = live_columns(squares, row + 1, unused), 0
        while live:
            second[seconds] = safe_from(free, squares, row + 1, lowest_bit(live))
            second_offset[seconds] = lowest_bit(live) * squares.width
            seconds += 1
            live &= live - 1
        live = live_columns(squares, row, unused)
        while live:
            for i in range(4):  # four at a time stay in registers; the last may repeat
                column = lowest_bit(live) if live else column
                live &= live - 1
                first[i], first_entry[i] = safe_from(free, squares, row, column), table + column
            for j in range(seconds):
                for i in range(4):
                    first_entry[i][second_offset[j]] = first[i] & second[j]


cdef inline const vec* entry_at(const vec* table, uint64_t bytes_, int byte) noexcept nogil:
    """The entry that one byte of a word names. A rotation, unlike a shift, needs no copy."""
    cdef int turn = (8 * byte - lowest_bit(sizeof(vec))) & 63
    cdef uint64_t turned = (bytes_ >> turn) | (bytes_ << (64 - turn))
    return <const vec*>(<const char*>table + (turned & (255 * sizeof(vec))))


cdef inline void fitting_members(
    vec* members, const vec* tables, const uint32_t* codes, size_t stride, uint64_t spoilt,
    int pairs,
) noexcept nogil:
    """The members that fit each of two probes. Loads limit the kernels, so one gets both codes.

    `spoilt` is ORed into their first words.
    """
    cdef:
        uint64_t words[2]
        int pair, byte, probe
    for byte in range(code_words(pairs)):
        memcpy(&words[byte], codes + byte * stride, 8)
    words[0] |= spoilt
    for probe in range(2):
        members[probe] = entry_at(tables, words[0], 4 * probe)[0]
        for pair in range(1, pairs):
            byte = code_byte(pair)
            members[probe] &= entry_at(
                tables + pair * PAIR_TABLE, words[byte // 4], 4 * probe + byte % 4
            )[0]
