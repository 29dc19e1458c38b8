# The row-by-row bitboard search, a vector of nodes at a time and in lexicographic order.
#
# Each row has a list of nodes. A step takes the next stretch of one list, names all its children
# in order, and works them out side by side into the next row's list. Every listed node has an
# open square, so a vector of neighbouring children has its parents within one vector's load.

from libc.stdint cimport uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from lines cimport MAX_ROWS
from vector cimport (
    SMALLEST_ELEMENT, each_bit, each_down, each_less_one, each_misses, each_nearby, each_pack,
    each_splat, each_up, each_widen, each_zero, list_bits, mask_size, vec, vec_splat,
)

cdef enum:
    MOST_CHILDREN = 1920  # in one step, give or take one call of list_bits; a label holds 2,048
    LEVEL_ROOM = MOST_CHILDREN + 112
    FULL_LOOK_AHEAD = 5  # rows; from farther off, it costs more than it prunes


cdef struct Level:  # nodes about to place a queen in one row, in elements of the board's size
    uint32_t free[LEVEL_ROOM]  # columns
    uint32_t left[LEVEL_ROOM]  # squares of this row that are attacked along a diagonal
    uint32_t right[LEVEL_ROOM]
    uint32_t open[LEVEL_ROOM]  # squares to try
    uint32_t label[LEVEL_ROOM]  # the parent's place in the row above, then the queen's column
    size_t size
    size_t expanded
    size_t padding[6]  # to a whole cache line


cdef struct Board:
    int n
    int column_bits  # in a label
    int element  # the bytes that a node takes in each of a level's arrays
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


cdef inline char* at(uint32_t* array, size_t node, int size) noexcept nogil:
    return <char*>array + node * size


cdef inline vec top_bit_if_zero(vec v, int size) noexcept nogil:
    return each_less_one(v, size) & ~v


cdef inline vec unattacked(vec free, vec left, vec right, int ahead, int size) noexcept nogil:
    return free & ~(each_up(left, ahead, size) | each_down(right, ahead, size))


cdef inline void make_children_with(
    const Board* board, int row, Level* parents, const uint16_t* labels, size_t count, int rows,
    int size,
) noexcept nogil:
    """Drops a child unless its own row, the next `rows` rows and the last have an open square.

    A free column that no later row can take must be taken now, which narrows its choice.
    """
    cdef:
        Level* children = parents + 1
        size_t first, done = 0, kept = 0, step = sizeof(vec) // size
        int ahead, bits = 4 if size == 2 else board.column_bits, last = board.n - 1 - row
        vec allowed[FULL_LOOK_AHEAD + 1]
        vec allowed_last = each_splat(board.allowed[board.n - 1], size)
        vec allowed_below = each_splat(board.allowed_below[row], size)
        vec label, parent, queen, free, left, right, squares, later, closed, urgent
        uint32_t alive = 0
    for ahead in range(rows + 1):
        allowed[ahead] = each_splat(board.allowed[row + ahead], size)
    while done < count:
        label, first = each_widen(labels + done, size), labels[done] >> bits
        parent = each_down(label, bits, size) - each_splat(first, size)
        queen = each_bit(label & each_splat((1 << bits) - 1, size), size)
        free = each_nearby(at(parents.free, first, size), parent, size) ^ queen
        left = each_up(each_nearby(at(parents.left, first, size), parent, size) | queen, 1, size)
        right = each_nearby(at(parents.right, first, size), parent, size) | queen
        right = each_down(right, 1, size)
        squares = unattacked(free, left, right, 0, size) & allowed[0]
        closed, urgent = vec_splat(0), free
        for ahead in range(1, rows + 1):
            later = unattacked(free, left, right, ahead, size) & allowed[ahead]
            closed |= top_bit_if_zero(later, size)
            urgent &= ~later
        if rows == 1 and last > 1:
            later = unattacked(free, left, right, last, size) & allowed_last
            closed |= top_bit_if_zero(later, size)
            urgent = free & ~allowed_below
        if rows > 0:
            squares &= urgent | each_zero(urgent, size)
        closed |= top_bit_if_zero(squares, size)
        alive = each_misses(closed, each_splat(1u << 8 * size - 1, size), size)
        each_pack(at(children.free, kept, size), alive, free, size)
        each_pack(at(children.left, kept, size), alive, left, size)
        each_pack(at(children.right, kept, size), alive, right, size)
        each_pack(at(children.open, kept, size), alive, squares, size)
        each_pack(at(children.label, kept, size), alive, label, size)
        kept += mask_size(alive)
        done += step
    # The last vector's spare elements were packed last, so they are simply left off.
    children.size = kept - mask_size(<uint64_t>alive >> count + step - done)


cdef inline void make_children(
    const Board* board, int row, Level* parents, const uint16_t* labels, size_t count, bint pruned,
    int size,
) noexcept nogil:
    """Lists the children that can go on, as the nodes of `row`."""
    cdef int later_rows = board.n - 1 - row
    # A constant number of rows lets the compiler unroll the look-ahead.
    if not pruned or later_rows == 0:
        make_children_with(board, row, parents, labels, count, 0, size)
    elif later_rows == 1 or later_rows > FULL_LOOK_AHEAD:
        make_children_with(board, row, parents, labels, count, 1, size)
    elif later_rows == 2:
        make_children_with(board, row, parents, labels, count, 2, size)
    elif later_rows == 3:
        make_children_with(board, row, parents, labels, count, 3, size)
    elif later_rows == 4:
        make_children_with(board, row, parents, labels, count, 4, size)
    else:
        make_children_with(board, row, parents, labels, count, FULL_LOOK_AHEAD, size)


cdef size_t expand(
    const Board* board, int row, Level* level, size_t wanted, bint pruned
) noexcept nogil:
    """Places a queen in `row` for the next nodes of its level. Returns how many it placed."""
    cdef:
        uint16_t labels[LEVEL_ROOM]
        uint16_t narrow[16]
        size_t count, i, j
    if board.column_bits == 4:
        if level.expanded == 0 and board.element == 4:  # so that four nodes share a mask
            for i in range((level.size + 15) // 16):
                for j in range(16):
                    narrow[j] = level.open[16 * i + j]
                memcpy(<uint16_t*>level.open + 16 * i, narrow, 32)
        count = name_children(labels, level, wanted, 4)
    else:
        count = name_children(labels, level, wanted, 5)
    level[1].expanded = 0
    if row + 1 == board.n:  # solutions need their labels alone
        if board.element == 2:
            memcpy(level[1].label, labels, 2 * count)
        else:
            for i in range(count):
                level[1].label[i] = labels[i]
        level[1].size = count
    elif SMALLEST_ELEMENT == 2 and board.element == 2:
        make_children(board, row + 1, level, labels, count, pruned, 2)
    else:
        make_children(board, row + 1, level, labels, count, pruned, 4)
    return count
