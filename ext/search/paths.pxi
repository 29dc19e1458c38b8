# Reads solutions off the search's levels. Nodes do not carry their paths: few become solutions,
# and those that do still have all their ancestors listed, each named by its child's label.

from libc.stdint cimport int8_t, uint8_t, uint16_t, uint32_t
from libc.string cimport memcpy

from vector cimport (
    LANES, SMALLEST_ELEMENT, each_nearby, vec, vec_gather, vec_lane_numbers, vec_load, vec_min,
    vec_misses, vec_splat, vec_store,
)


cdef struct Paths:  # of one lot of solutions
    uint32_t words[8 * LEVEL_WORDS]  # for each four rows, every solution's columns in them
    size_t count, stride


cdef inline void trace_row(
    uint32_t* columns, uint32_t* nodes, size_t vectors, Level* level, int bits, int size
) noexcept nogil:
    """Shifts each node's column into its word of `columns`, and moves on to its parent."""
    cdef:
        size_t i, lane, first, reach = sizeof(vec) // size
        const uint16_t* halves = <uint16_t*>level.label
        uint32_t* lanes
        vec node, label
        bint is_sparse = 3 * (nodes[vectors * LANES - 1] - nodes[0]) > 2 * vectors * reach
    if is_sparse:  # plain loads are quicker than a processor's gather
        for i in range(vectors):
            lanes = nodes + i * LANES
            for lane in range(LANES):
                lanes[lane] = halves[lanes[lane]] if size == 2 else level.label[lanes[lane]]
    for i in range(vectors):
        node, first = vec_load(nodes + i * LANES), nodes[i * LANES]
        if is_sparse:
            label = node
        elif nodes[i * LANES + LANES - 1] - first < reach:
            label = each_nearby(at(level.label, first, size), node - vec_splat(first), size)
            label &= vec_splat(0xffff)
        else:
            label = vec_gather(level.label, node, size)
        vec_store(nodes + i * LANES, label >> bits)
        vec_store(
            columns + i * LANES,
            (vec_load(columns + i * LANES) << 8) | (label & vec_splat((1 << bits) - 1)),
        )


cdef void trace_paths(
    Paths* paths, const Board* board, Level* levels, const int8_t* prefix
) noexcept nogil:
    """Finds the columns of the last level's solutions."""
    cdef:
        uint32_t nodes[MOST_NODES]  # each solution's ancestor in the row at hand
        size_t i, count = levels[board.n].size, vectors = (count + LANES - 1) // LANES
        int row
        uint32_t* columns
    paths.count, paths.stride = count, vectors * LANES
    for i in range(vectors):
        vec_store(
            nodes + i * LANES,
            vec_min(vec_lane_numbers() + vec_splat(i * LANES), vec_splat(count - 1)),
        )
    for row in range(board.n - 1, -1, -1):
        columns = paths.words + row // 4 * paths.stride
        if row < board.fixed_rows:
            for i in range(vectors):
                vec_store(
                    columns + i * LANES,
                    (vec_load(columns + i * LANES) << 8) | vec_splat(prefix[row]),
                )
        elif SMALLEST_ELEMENT == 2 and board.element == 2:
            trace_row(columns, nodes, vectors, &levels[row + 1], 4, 2)
        else:
            trace_row(columns, nodes, vectors, &levels[row + 1], board.column_bits, 4)


cdef inline uint32_t are_on(const Paths* paths, size_t first, int row, int column) noexcept nogil:
    """The mask of the solutions, in the vector from `first`, with a queen on this square."""
    cdef:
        vec words = vec_load(paths.words + row // 4 * paths.stride + first)
        int shift = 8 * (row % 4)
    return vec_misses(words ^ vec_splat(column << shift), vec_splat(0xffu << shift))


cdef inline void write_rows(
    uint8_t* to, const Paths* paths, size_t start, size_t stop, size_t n
) noexcept nogil:
    """Writes some of the solutions, n bytes each, and up to 16 bytes past them."""
    cdef size_t i, word, stride = paths.stride
    for i in range(start, stop):
        for word in range(4):
            memcpy(to + 4 * word, paths.words + word * stride + i, 4)
        if n > 16:
            for word in range(4, 8):
                memcpy(to + 4 * word, paths.words + word * stride + i, 4)
        to += n
