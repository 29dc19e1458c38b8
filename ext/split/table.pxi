# The table: for one set A, the count of one colour for every tuple of a tile (see tile.pxi).
#
# A kernel wants a member's cells for all tags side by side. So counts are gathered by [C][U][V],
# then weighted and turned into the [C][V][U] that the other colour reads. Cells are narrow
# (16 bits, so that more stay in the cache) or, where that overflows, wide.

cimport cython
from libc.stdint cimport uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from vector cimport LANES, vec, vec_load

from queens.kernels.memory cimport Buffer

cdef enum:
    NARROW_LIMIT = 1 << 15  # the dot product takes cells as signed
    MAX_CELLS = 1 << 28  # what a target can address (see records.pxi)
    EXCLUDED = 3  # the line of weights, all zero, for tuples that the symmetries leave out


cdef inline size_t whole_windows(size_t count) noexcept nogil:
    return (count + WINDOW - 1) // WINDOW * WINDOW


cdef inline uint32_t largest(const uint32_t* values, size_t count) noexcept nogil:
    cdef uint32_t best = 0
    cdef size_t i
    for i in range(count):
        best = max(best, values[i])
    return best


cdef inline uint32_t smallest(const uint32_t* values, size_t count) noexcept nogil:
    cdef uint32_t best = values[0]
    cdef size_t i
    for i in range(count):
        best = min(best, values[i])
    return best


cdef inline uint32_t common_divisor(uint32_t a, uint32_t b) noexcept nogil:
    while b:
        a, b = b, a % b
    return a


cdef void turn_narrow(
    uint16_t* to, const uint16_t* source, size_t rows, size_t columns
) noexcept nogil:
    cdef:
        vec first[8]
        vec second[8]
        size_t row, column, i, piece
    for column in range(columns // (2 * LANES)):
        for row in range(rows // 8):
            for i in range(8):
                first[i] = vec_load(source + (8 * row + i) * columns + 2 * LANES * column)
            zip_round(second, first, 8, 2)
            zip_round(first, second, 8, 2)
            zip_round(second, first, 8, 2)
            for piece in range(LANES // 4):
                for i in range(8):
                    memcpy(
                        to + (2 * LANES * column + 8 * piece + i) * rows + 8 * row,
                        <char*>&second[i] + 16 * piece, 16,
                    )


cdef void turn_wide(
    uint32_t* to, const uint32_t* source, size_t rows, size_t columns
) noexcept nogil:
    cdef size_t row, column
    for column in range(columns):
        for row in range(rows):
            to[column * rows + row] = source[row * columns + column]


cdef inline void weigh_row(
    cell_t* cells, const uint16_t* weights, uint16_t multiple, size_t count
) noexcept nogil:
    cdef size_t window, i
    for window in range(count // WINDOW):
        for i in range(WINDOW):
            cells[window * WINDOW + i] *= <uint16_t>(weights[window * WINDOW + i] * multiple)


@cython.final
@cython.internal
cdef class Table:
    cdef Buffer cell_memory, layer_memory, weight_memory
    cdef char* cells
    cdef bint wide
    cdef size_t u_stride, v_stride, layer  # a layer is the cells of one C
    cdef const Axis* c
    cdef const Axis* u
    cdef const Axis* v
    cdef uint32_t common_factor  # left out of the weights, so that narrow cells last longer
    cdef uint32_t heaviest

    def __cinit__(self):
        self.cell_memory, self.layer_memory, self.weight_memory = Buffer(), Buffer(), Buffer()

    cdef int lay_out(self, const Axis* c, const Axis* u, const Axis* v) except -1 nogil:
        self.c, self.u, self.v = c, u, v
        self.u_stride, self.v_stride = whole_windows(u.size), whole_windows(v.size)
        self.layer = self.u_stride * self.v_stride
        if max(u.size, v.size) > MAX_TAGS or c.size * self.layer > MAX_CELLS:
            with gil:
                raise ValueError(f"a tile of {c.size} x {u.size} x {v.size} sets is too large")
        return 0

    cdef int choose_weights(self, uint32_t weight, bint a_may_tie) except -1 nogil:
        """Works out the weights along U for each C, with 0, 1 and 2 ties among A and V."""
        cdef:
            const Axis* c = self.c
            const Axis* u = self.u
            size_t i, j, size = c.size * (EXCLUDED + 1) * self.u_stride
            uint16_t* weights = <uint16_t*>memset(self.weight_memory.reserve(2 * size), 0, 2 * size)
            uint16_t* line
            bint v_may_tie = self.v.keys[self.v.size - 1] >= c.keys[0]
            bint u_may_tie = u.keys[u.size - 1] >= c.keys[0]
            uint32_t ties, below, tied, most_ties = a_may_tie + v_may_tie
            uint32_t factor = weight * smallest(c.multiples, c.size)
            uint32_t multiples = (
                largest(c.multiples, c.size) * largest(u.multiples, u.size)
                * largest(self.v.multiples, self.v.size)
            )
        if not 0 < factor <= weight * multiples <= MAX_WEIGHT:
            with gil:
                raise ValueError(f"a tuple must weigh from 1 to {MAX_WEIGHT}")
        for ties in range(1, most_ties + u_may_tie + 1):
            factor = common_divisor(factor, weight // (1 + ties))
        self.common_factor, self.heaviest = factor, weight * multiples // factor
        for i in range(c.size):
            for ties in range(most_ties + 1):
                below = weight * c.multiples[i] // (1 + ties) // factor
                tied = weight * c.multiples[i] // (2 + ties) // factor
                line = weights + (i * (EXCLUDED + 1) + ties) * self.u_stride
                for j in range(u.size):
                    if u.keys[j] <= c.keys[i]:
                        line[j] = u.multiples[j] * (tied if u.keys[j] == c.keys[i] else below)
        return 0

    cdef int clear(self, bint wide) except -1 nogil:
        cdef size_t size = self.layer * (4 if wide else 2)
        self.wide = wide
        self.layer_memory.reserve(size)
        self.cells = <char*>self.cell_memory.reserve(self.c.size * size)
        memset(self.cells, 0, self.c.size * size)
        return 0

    cdef bint can_weigh(self, uint64_t bound) noexcept nogil:
        """Whether counts up to `bound` still fit once weighted."""
        return bound * self.heaviest < (1ULL << 32 if self.wide else NARROW_LIMIT)

    cdef void turn_and_weigh(self, uint32_t a_key) noexcept nogil:
        cdef:
            size_t i, size = self.layer * (4 if self.wide else 2)
            char* layer
            const char* counts = self.layer_memory.data
        for i in range(self.c.size):
            layer = self.cells + i * size
            memcpy(self.layer_memory.data, layer, size)
            if self.wide:
                turn_wide(<uint32_t*>layer, <uint32_t*>counts, self.u_stride, self.v_stride)
            else:
                turn_narrow(<uint16_t*>layer, <uint16_t*>counts, self.u_stride, self.v_stride)
            if self.heaviest > 1:  # any possible tie makes it so
                self.weigh_layer(i, a_key)

    cdef void weigh_layer(self, size_t i, uint32_t a_key) noexcept nogil:
        cdef:
            size_t row, ties, first, run = self.u_stride
            const uint16_t* weights
            uint32_t key = self.c.keys[i]
        for row in range(self.v.size):
            ties = (a_key == key) + (self.v.keys[row] == key)
            if a_key > key or self.v.keys[row] > key:
                ties = EXCLUDED
            weights = <uint16_t*>self.weight_memory.data + (i * (EXCLUDED + 1) + ties) * run
            first = i * self.layer + row * run
            if self.wide:
                weigh_row(<uint32_t*>self.cells + first, weights, self.v.multiples[row], run)
            else:
                weigh_row(<uint16_t*>self.cells + first, weights, self.v.multiples[row], run)
