# The row-by-row bitboard search, a vector of nodes at a time and in lexicographic order.
#
# Each row has a list of nodes. A step takes the next stretch of one list, names all its children
# in order, and works them out side by side into the next row's list. Every listed node has an
# open square, so a vector of neighbouring children has its parents within one vector's load.

from libc.stdint cimport uint16_t, uint32_t
from libc.string cimport memcpy, memset

from vector cimport (
    SMALLEST_ELEMENT, each_bit, each_down, each_misses, each_nearby, each_pack, each_splat, each_up,
    each_widen, list_bits, mask_size, vec, vec_splat,
)

cdef enum:
    # A label holds 2,048 parents of 4 bytes, or 4,096 of 2. A step may make 255 children more than
    # it is asked for, and the vector operations reach up to 64 elements past the last.
    STEP_BYTES = 7168
    LEVEL_WORDS = STEP_BYTES // 4 + 336
    MOST_NODES = 2 * LEVEL_WORDS


cdef struct Level:  # nodes about to place a queen in one row, in elements of the board's size
    uint32_t free[LEVEL_WORDS]  # columns
    uint32_t left[LEVEL_WORDS]  # squares of this row that are attacked along a diagonal
    uint32_t right[LEVEL_WORDS]
    uint32_t open[LEVEL_WORDS]  # squares to try
    uint32_t label[LEVEL_WORDS]  # the parent's place in the row above, then the queen's column
    size_t size
    size_t expanded
    size_t padding[6]  # to a whole cache line


cdef inline size_t name_children(
    uint16_t* labels, Level* level, size_t wanted, int bits
) noexcept nogil:
    """Labels the children of the next nodes, whose open squares are read 32 bytes at a time."""
    cdef:
        size_t count = 0, node = level.expanded, size = level.size
        vec base = vec_splat((node << bits) * 0x10001)
        const char* squares = <char*>level.open
    memset(<char*>level.open + (size << (bits - 3)), 0, 32)
    while node < size and count < wanted:
        count += list_bits(labels + count, squares + (node << (bits - 3)), base)
        node += 256 >> bits
        base += vec_splat(256 * 0x10001)
    level.expanded = node
    return count


cdef inline char* at(uint32_t* array, size_t node, int size) noexcept nogil:
    return <char*>array + node * size


cdef inline vec queens_of(vec label, int bits, int size) noexcept nogil:
    return each_bit(label & each_splat((1 << bits) - 1, size), size)


cdef inline Nodes born(
    Level* parents, const uint16_t* labels, int n, int bits, bint knights, Shape shape
) noexcept nogil:
    """The children with the next labels. With `knights`, `open` has what the parents' rule out."""
    cdef:
        int size = shape.size
        size_t first = labels[0] >> bits
        vec label = each_widen(labels, size), queen = queens_of(label, bits, size)
        vec parent = each_down(label, bits, size) - each_splat(first, size)
        vec left = each_nearby(at(parents.left, first, size), parent, size) | queen
        vec right = each_nearby(at(parents.right, first, size), parent, size) | queen
        Nodes nodes
    nodes.free = each_nearby(at(parents.free, first, size), parent, size) ^ queen
    if shape.wraps:
        nodes.left, nodes.right = rotated_up(left, 1, n), rotated_up(right, n - 1, n)
    else:
        nodes.left, nodes.right = each_up(left, 1, size), each_down(right, 1, size)
    nodes.label, nodes.open, nodes.alive = label, vec_splat(0), 0
    if knights:
        queen = queens_of(each_nearby(at(parents.label, first, size), parent, size), bits, size)
        nodes.open = either_way(queen, 1, size)
    return nodes


cdef inline void pack(Level* level, size_t place, Nodes nodes, int size) noexcept nogil:
    each_pack(at(level.free, place, size), nodes.alive, nodes.free, size)
    each_pack(at(level.left, place, size), nodes.alive, nodes.left, size)
    each_pack(at(level.right, place, size), nodes.alive, nodes.right, size)
    each_pack(at(level.label, place, size), nodes.alive, nodes.label, size)
    each_pack(at(level.open, place, size), nodes.alive, nodes.open, size)


cdef inline void make_children_with(
    const Board* board, int row, Level* parents, const uint16_t* labels, size_t count, Shape shape
) noexcept nogil:
    """Lists the children that can go on, as the nodes of `row`.

    Each turn of the loop works on three vectors, at different stages, since one vector's chain of
    steps would leave the processor waiting.
    """
    cdef:
        int size = shape.size, n = board.n, bits = 4 if size == 2 else board.column_bits, ahead
        bint knights = board.knights and not shape.wraps
        bint earlier_knights = knights and row - 1 > board.fixed_rows
        size_t done = 0, kept = 0, step = sizeof(vec) // size
        vec allowed[FULL_LOOK_AHEAD + 1]
        vec allowed_below = each_splat(board.allowed_below[row], size)
        vec queen, squares, knighted = vec_splat(0), all_open
        Nodes coming = born(parents, labels, n, bits, earlier_knights, shape), nodes, held = coming
    for ahead in range(1 if shape.wraps else shape.rows + 1):
        allowed[ahead] = each_splat(board.allowed[row + ahead], size)
    if shape.is_far:
        allowed[shape.rows + 1] = each_splat(board.allowed[n - 1], size)
    while done < count:
        done += step
        nodes, coming = coming, born(parents, labels + done, n, bits, earlier_knights, shape)
        squares = unattacked(nodes, 0, size) & allowed[0]
        if knights:
            queen = queens_of(nodes.label, bits, size)
            squares &= ~(nodes.open | either_way(queen, 2, size))
            knighted = either_way(queen, 1, size)
        nodes.open = squares
        if shape.wraps:
            all_open = narrow_on_torus(&nodes, &board.allowed[row], shape.rows, n)
        else:
            all_open = narrow(&nodes, allowed, allowed_below, knighted, n - 1 - row, shape)
        nodes.alive = each_misses(all_open, all_open, size) ^ whole_row(step)
        pack(parents + 1, kept, held, size)
        kept += mask_size(held.alive)
        held = nodes
    held.alive &= whole_row(count + step - done)  # not the last vector's spare elements
    pack(parents + 1, kept, held, size)
    parents[1].size = kept + mask_size(held.alive)


cdef inline void make_children(
    const Board* board, int row, Level* parents, const uint16_t* labels, size_t count,
    int later_rows, int size,
) noexcept nogil:
    """`make_children_with` a constant number of rows, so that the compiler unrolls them."""
    if later_rows > FULL_LOOK_AHEAD:
        make_children_with(board, row, parents, labels, count, Shape(size, False, 1, True))
    elif later_rows == 6:
        make_children_with(board, row, parents, labels, count, Shape(size, False, 6, False))
    elif later_rows == 5:
        make_children_with(board, row, parents, labels, count, Shape(size, False, 5, False))
    elif later_rows == 4:
        make_children_with(board, row, parents, labels, count, Shape(size, False, 4, False))
    elif later_rows == 3:
        make_children_with(board, row, parents, labels, count, Shape(size, False, 3, False))
    elif later_rows == 2:
        make_children_with(board, row, parents, labels, count, Shape(size, False, 2, False))
    else:
        make_children_with(board, row, parents, labels, count, Shape(size, False, 0, False))


cdef size_t expand(
    const Board* board, int row, Level* level, size_t wanted, bint pruned
) noexcept nogil:
    """Places a queen in `row` for the next nodes of its level. Returns how many it placed."""
    cdef:
        uint16_t labels[MOST_NODES]
        uint16_t halves[16]
        size_t count, i, j
        int later_rows = board.n - 2 - row if pruned else 0  # for the children to look at
    if board.column_bits == 4:
        if level.expanded == 0 and board.element == 4:  # so that four nodes share a mask
            for i in range((level.size + 15) // 16):
                for j in range(16):
                    halves[j] = level.open[16 * i + j]
                memcpy(<uint16_t*>level.open + 16 * i, halves, 32)
        count = name_children(labels, level, wanted, 4)
    else:
        count = name_children(labels, level, wanted, 5)
    memset(labels + count, 0, 2 * sizeof(vec))  # the loop reads on, and must find real parents
    level[1].expanded = 0
    if row + 1 == board.n:  # solutions need their labels alone
        if board.element == 2:
            memcpy(level[1].label, labels, 2 * count)
        else:
            for i in range(count):
                level[1].label[i] = labels[i]
        level[1].size = count
    elif board.wraps:
        later_rows = later_rows if later_rows <= board.n // 2 + 1 else 0  # more prune too little
        make_children_with(board, row + 1, level, labels, count, Shape(4, True, later_rows, False))
    elif SMALLEST_ELEMENT == 2 and board.element == 2:
        make_children(board, row + 1, level, labels, count, later_rows, 2)
    else:
        make_children(board, row + 1, level, labels, count, later_rows, 4)
    return count
