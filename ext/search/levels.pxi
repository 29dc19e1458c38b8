# The row-by-row bitboard search, a vector of nodes at a time and in lexicographic order.
#
# Each row has a list of nodes. A step takes the next stretch of one list, names all its children
# in order, and works them out side by side into the next row's list. Every listed node has an
# open square, so LANES neighbouring children have their parents within one vector's load.

from libc.stdint cimport uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from vector cimport (
    LANES, first_lanes, list_bits, mask_size, vec, vec_misses, vec_nearby, vec_pack, vec_splat,
    vec_where_zero, vec_widen,
)

cdef enum:
    MAX_ROWS = 32
    MOST_CHILDREN = 1920  # in one step, give or take one call of list_bits
    LEVEL_ROOM = MOST_CHILDREN + 7 * 16
    FULL_LOOK_AHEAD = 5  # rows; from farther off, it costs more than it prunes


cdef struct Level:  # nodes that are about to place a queen in one row
    uint32_t free[LEVEL_ROOM]  # columns
    uint32_t left[LEVEL_ROOM]  # squares of this row that are attacked along a diagonal
    uint32_t right[LEVEL_ROOM]
    uint32_t open[LEVEL_ROOM]  # squares to try
    uint32_t label[LEVEL_ROOM]  # the parent's place in the row above, then the queen's column
    size_t size
    size_t expanded


cdef struct Board:
    int n
    int column_bits  # in a label
    uint32_t allowed[MAX_ROWS + 1]  # by row
    uint32_t allowed_below[MAX_ROWS + 1]  # the columns that some later row allows


cdef inline size_t name_children(
    uint16_t* labels, Level* level, size_t wanted, int bits
) noexcept nogil:
    """Labels the children of the next nodes, whose open squares are read 64 bits at a time."""
    cdef:
        size_t count = 0, node = level.expanded, size = level.size
        vec base = vec_splat((node << bits) * 0x10001)
        const char* squares = <char*>level.open
    memset(<char*>level.open + (size << bits - 3), 0, 8)
    while node < size and count < wanted:
        count += list_bits(labels + count, (<uint64_t*>(squares + (node << bits - 3)))[0], base)
        node += 64 >> bits
        base += vec_splat(64 * 0x10001)
    level.expanded = node
    return count


cdef inline vec top_bit_if_zero(vec v) noexcept nogil:
    return (v - vec_splat(1)) & ~v


cdef inline void make_children_with(
    const Board* board, int row, Level* parents, const uint16_t* labels, size_t count, int rows
) noexcept nogil:
    """Drops a child unless its own row, the next `rows` rows and the last have an open square.

    A free column that no later row can take must be taken now, which narrows its choice.
    """
    cdef:
        Level* children = parents + 1
        size_t first, done = 0, kept = 0
        int ahead, bits = board.column_bits, last = board.n - 1 - row
        vec allowed[FULL_LOOK_AHEAD + 1]
        vec allowed_last = vec_splat(board.allowed[board.n - 1])
        vec allowed_below = vec_splat(board.allowed_below[row])
        vec label, parent, queen, free, left, right, squares, later, closed, urgent
        uint32_t alive = 0
    for ahead in range(rows + 1):
        allowed[ahead] = vec_splat(board.allowed[row + ahead])
    while done < count:
        label, first = vec_widen(labels + done), labels[done] >> bits
        parent = (label >> vec_splat(bits)) - vec_splat(first)
        queen = vec_splat(1) << (label & vec_splat((1 << bits) - 1))
        free = vec_nearby(parents.free + first, parent) ^ queen
        left = (vec_nearby(parents.left + first, parent) | queen) << 1
        right = (vec_nearby(parents.right + first, parent) | queen) >> 1
        squares = free & ~(left | right) & allowed[0]
        closed, urgent = vec_splat(0), free
        for ahead in range(1, rows + 1):
            later = free & ~(left << ahead | right >> ahead) & allowed[ahead]
            closed |= top_bit_if_zero(later)
            urgent &= ~later
        if rows == 1 and last > 1:
            closed |= top_bit_if_zero(free & ~(left << last | right >> last) & allowed_last)
            urgent = free & ~allowed_below
        if rows > 0:
            squares &= urgent | vec_where_zero(urgent)
        alive = vec_misses(closed | top_bit_if_zero(squares), vec_splat(1u << 31))
        vec_pack(children.free + kept, alive, free)
        vec_pack(children.left + kept, alive, left)
        vec_pack(children.right + kept, alive, right)
        vec_pack(children.open + kept, alive, squares)
        vec_pack(children.label + kept, alive, label)
        kept += mask_size(alive)
        done += LANES
    # The last vector's spare lanes were packed last, so they are simply left off.
    children.size = kept - mask_size(alive & ~first_lanes(count + LANES - done))


cdef void make_children(
    const Board* board, int row, Level* parents, const uint16_t* labels, size_t count, bint pruned
) noexcept nogil:
    """Lists the children that can go on, as the nodes of `row`."""
    cdef int later_rows = board.n - 1 - row
    # A constant number of rows lets the compiler unroll the look-ahead.
    if not pruned or later_rows == 0:
        make_children_with(board, row, parents, labels, count, 0)
    elif later_rows == 1 or later_rows > FULL_LOOK_AHEAD:
        make_children_with(board, row, parents, labels, count, 1)
    elif later_rows == 2:
        make_children_with(board, row, parents, labels, count, 2)
    elif later_rows == 3:
        make_children_with(board, row, parents, labels, count, 3)
    elif later_rows == 4:
        make_children_with(board, row, parents, labels, count, 4)
    else:
        make_children_with(board, row, parents, labels, count, FULL_LOOK_AHEAD)


cdef size_t expand(
    const Board* board, int row, Level* level, size_t wanted, bint pruned
) noexcept nogil:
    """Places a queen in `row` for the next nodes of its level. Returns how many it placed."""
    cdef:
        uint16_t labels[LEVEL_ROOM]
        uint16_t narrow[16]
        size_t count, i, j
    if board.column_bits == 4:
        if level.expanded == 0:  # narrowed in place, so that four nodes share a mask
            for i in range((level.size + 15) // 16):
                for j in range(16):
                    narrow[j] = level.open[16 * i + j]
                memcpy(<uint16_t*>level.open + 16 * i, narrow, 32)
        count = name_children(labels, level, wanted, 4)
    else:
        count = name_children(labels, level, wanted, 5)
    level[1].expanded = 0
    if row + 1 < board.n:
        make_children(board, row + 1, level, labels, count, pruned)
    else:  # solutions need their labels alone
        for i in range(count):
            level[1].label[i] = labels[i]
        level[1].size = count
    return count
