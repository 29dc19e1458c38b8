# Reads solutions off the search's levels. Nodes do not carry their paths: few become solutions,
# and those that do still have all their ancestors listed, each named by its child's label.

from libc.stdint cimport int8_t, uint16_t, uint32_t
from libc.string cimport memcpy

from vector cimport (
    LANES, SMALLEST_ELEMENT, each_nearby, vec, vec_gather, vec_load, vec_splat, vec_store,
)


cdef inline void trace_row(
    uint32_t* columns, uint32_t* nodes, size_t vectors, Level* level, int bits, int size
) noexcept nogil:
    """Shifts each node's column into its word of `columns`, and moves on to its parent."""
    cdef:
        size_t i, first, reach = sizeof(vec) // size
        vec node, label
        bint is_sparse = 3 * (nodes[vectors * LANES - 1] - nodes[0]) > 2 * vectors * reach
    if is_sparse:  # plain loads are quicker than a processor's gather
        for i in range(vectors * LANES):
            nodes[i] = (<uint16_t*>level.label)[nodes[i]] if size == 2 else level.label[nodes[i]]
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


cdef inline void write_rows(
    int8_t* to, const uint32_t* words, size_t count, size_t n, size_t stride, int words_each
) noexcept nogil:
    cdef size_t i
    cdef int word
    for i in range(count):
        for word in range(words_each):
            memcpy(to + i * n + 4 * word, words + word * stride + i, 4)


cdef void trace_paths(
    int8_t* to, const Board* board, Level* levels, const int8_t* prefix
) noexcept nogil:
    """Writes the last level's solutions, n bytes each, and up to 16 bytes past them."""
    cdef:
        uint32_t nodes[MOST_NODES]  # each solution's ancestor in the row at hand
        uint32_t words[8 * LEVEL_WORDS]  # the columns of four rows, for each solution
        size_t i, count = levels[board.n].size, vectors = (count + LANES - 1) // LANES
        int row, n = board.n
        size_t stride = vectors * LANES
        uint32_t* columns
    for i in range(vectors * LANES):
        nodes[i] = min(i, count - 1)
    for row in range(n - 1, -1, -1):
        columns = words + row // 4 * stride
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
    if n <= 16:
        write_rows(to, words, count, n, stride, 4)
    else:
        write_rows(to, words, count, n, stride, 8)
