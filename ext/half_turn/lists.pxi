# Lists of placements. A list has all its placements' first words, then all their second, and so on.

from libc.stdint cimport uint16_t, uint32_t, uint64_t

from vector cimport (
    LANES, each_nearby, first_lanes, mask_size, vec, vec_bit_position, vec_gather, vec_load,
    vec_meets, vec_pack, vec_select, vec_splat, vec_zero,
)

cdef enum:
    LIST_SIZE = 1024
    STRIDE = LIST_SIZE + 48  # from one word to the next; a pack may write past the end


cdef inline vec look_up(const uint32_t* table, vec index) noexcept nogil:
    """Returns `table[index % 16]` in each lane."""
    if LANES == 16:
        return each_nearby(table, index, 4)
    if LANES == 8:
        return vec_select(
            vec_zero(index & vec_splat(8)),
            each_nearby(table, index, 4),
            each_nearby(table + 8, index, 4),
        )
    return vec_gather(table, index & vec_splat(15), 4)


cdef inline size_t take_first_squares(
    const Row* squares, int row, const uint32_t* parents, size_t count,
    uint32_t* waiting, uint32_t* children, size_t* born,
) noexcept nogil:
    """Appends to `children` each parent with a queen on its first open square in the row.

    The parents with more squares go to `waiting`, which may be `parents`. Returns their number.
    """
    cdef:
        int word, last = (row + 1) // 2
        vec field = vec_splat(first_bits(FIELD) << (FIELD * ((row + 1) % 2)))
        vec old, open, first, square
        uint32_t some, more
        size_t done = 0, kept = 0, made = born[0]
    while done < count:
        open = vec_load(parents + last * STRIDE + done) & field
        first = open & -open
        square = vec_bit_position(first)
        some = vec_meets(open, open) & first_lanes(count - done)
        more = vec_meets(open, ~first) & some
        for word in range(last + 1):
            old = vec_load(parents + word * STRIDE + done)
            if 2 * word <= row:
                vec_pack(
                    children + word * STRIDE + made, some,
                    old & look_up(squares.leaves[word], square),
                )
            vec_pack(waiting + word * STRIDE + kept, more, old ^ first if word == last else old)
        made += mask_size(some)
        kept += mask_size(more)
        done += LANES
    born[0] = made
    return kept


cdef inline void count_in_cells(
    uint32_t* cells, const uint32_t* placements, size_t count
) noexcept nogil:
    cdef size_t i, j
    cdef uint16_t found[8]  # read in bunches, since a load after a store to any cell must wait
    for i in range(count // 8):
        for j in range(8):
            found[j] = <uint16_t>placements[8 * i + j]
        for j in range(8):
            cells[found[j]] += 1
    for i in range(count // 8 * 8, count):
        cells[<uint16_t>placements[i]] += 1


cdef inline uint64_t sum_opposite_cells(
    const uint32_t* cells, size_t last, const uint32_t* placements, size_t count
) noexcept nogil:
    cdef uint64_t total = 0
    cdef size_t i, j
    for i in range(count // 8):
        for j in range(8):
            total += cells[last ^ <uint16_t>placements[8 * i + j]]
    for i in range(count // 8 * 8, count):
        total += cells[last ^ <uint16_t>placements[i]]
    return total
