# Reads solutions off the search's levels. Nodes do not carry their paths: few become solutions,
# and those that do still have all their ancestors listed, each named by its child's label.

from libc.stdint cimport int8_t, uint32_t
from libc.string cimport memcpy

from vector cimport LANES, vec, vec_gather, vec_load, vec_nearby, vec_splat, vec_store


cdef void trace_paths(
    int8_t* to, const Board* board, Level* levels, const int8_t* prefix, int fixed_rows
) noexcept nogil:
    """Writes the last level's solutions, n bytes each, and up to 16 bytes past them."""
    cdef:
        uint32_t nodes[LEVEL_ROOM]  # each solution's ancestor in the row at hand
        uint32_t words[8][LEVEL_ROOM]  # four rows' columns each
        size_t i, size = levels[board.n].size, vectors = (size + LANES - 1) // LANES
        int row, word, n = board.n, bits = board.column_bits
        const uint32_t* labels
        uint32_t* columns
        vec label
    for i in range(vectors * LANES):
        nodes[i] = min(i, size - 1)
    for row in range(n - 1, -1, -1):
        labels, columns = levels[row + 1].label, words[row // 4]
        if row < fixed_rows:
            label = vec_splat(prefix[row])
            for i in range(vectors):
                vec_store(columns + i * LANES, vec_load(columns + i * LANES) << 8 | label)
            continue
        for i in range(vectors):
            if nodes[i * LANES + LANES - 1] - nodes[i * LANES] < LANES:
                label = vec_nearby(
                    labels + nodes[i * LANES],
                    vec_load(nodes + i * LANES) - vec_splat(nodes[i * LANES]),
                )
            else:
                label = vec_gather(labels, vec_load(nodes + i * LANES))
            vec_store(nodes + i * LANES, label >> bits)
            vec_store(
                columns + i * LANES,
                vec_load(columns + i * LANES) << 8 | label & vec_splat((1 << bits) - 1),
            )
    if n <= 16:
        for i in range(size):
            for word in range(4):
                memcpy(to + i * n + 4 * word, &words[word][i], 4)
    else:
        for i in range(size):
            for word in range(8):
                memcpy(to + i * n + 4 * word, &words[word][i], 4)
