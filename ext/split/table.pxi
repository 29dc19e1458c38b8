# The table: for one set A, the count of one colour for every tuple of a tile (see tile.pxi).
#
# A kernel wants a member's cells for all tags side by side. So counts are gathered by [C][U][V],
# then weighted and turned into the [C][V][U] that the other colour reads. Cells are as small
# as the counts allow, since a kernel takes a cache line of them at a time. A count that would
# overflow stays at the greatest value, and that A is then redone in larger cells.

cimport cython
from libc.stdint cimport (
    INT16_MAX, UINT8_MAX, UINT16_MAX, UINT32_MAX, uint8_t, uint16_t, uint32_t, uint64_t,
)
from libc.string cimport memcpy, memset

from vector cimport LANES, vec, vec_load

from queens.kernels.memory cimport Buffer

cdef enum:
    MAX_CELLS = 1 << 21  # what a target can address (see records.pxi)
    EXCLUDED = 3  # the line of weights, all zero, for tuples that the symmetries leave out

ctypedef fused weighted_t:
    uint8_t
    uint16_t
    uint32_t


cdef inline size_t whole_lines(size_t count, int cell_size) noexcept nogil:
    cdef size_t line = 2 * WINDOW if cell_size == 1 else WINDOW
    return (count + line - 1) // line * line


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


cdef inline void turn_piece(
    cell_t* to, const cell_t* source, size_t rows, size_t columns
) noexcept nogil:
    """Transposes a vector's width of 16 bytes' worth of rows."""
    cdef:
        vec first[16]
        vec second[16]
        vec* turned = &first[0] if sizeof(cell_t) == 1 else &second[0]
        size_t i, piece, side = 16 // sizeof(cell_t)
    for i in range(side):
        first[i] = vec_load(source + i * columns)
    zip_round(second, first, side, sizeof(cell_t))
    zip_round(first, second, side, sizeof(cell_t))
    zip_round(second, first, side, sizeof(cell_t))
    if sizeof(cell_t) == 1:
        zip_round(first, second, side, 1)
    for piece in range(LANES // 4):
        for i in range(side):
            memcpy(to + (side * piece + i) * rows, <char*>&turned[i] + 16 * piece, 16)


cdef void turn(cell_t* to, const cell_t* source, size_t rows, size_t columns) noexcept nogil:
    cdef size_t row, column, side = 16 // sizeof(cell_t), width = sizeof(vec) // sizeof(cell_t)
    if cell_t is uint32_t:
        for column in range(columns):
            for row in range(rows):
                to[column * rows + row] = source[row * columns + column]
    else:
        for column in range(columns // width):
            for row in range(rows // side):
                turn_piece(
                    to + width * column * rows + side * row,
                    source + side * row * columns + width * column, rows, columns,
                )


cdef inline cell_t largest_count(const cell_t* cells, size_t count) noexcept nogil:
    cdef cell_t most = 0
    cdef size_t i
    for i in range(count // (WINDOW * WINDOW) * (WINDOW * WINDOW)):  # which it is a multiple of
        most = max(most, cells[i])
    return most


cdef inline void weigh_row(
    weighted_t* to, const cell_t* counts, const uint16_t* weights, uint16_t multiple, size_t count
) noexcept nogil:
    cdef size_t i
    for i in range(count // WINDOW * WINDOW):  # which it is a multiple of
        to[i] = <weighted_t>counts[i] * <uint16_t>(weights[i] * multiple)


@cython.final
@cython.internal
cdef class Table:
    cdef Buffer cell_memory, layer_memory, weight_memory
    cdef char* cells
    cdef int cell_size
    cdef size_t u_stride, v_stride, layer  # a layer is the cells of one C
    cdef const Axis* c
    cdef const Axis* u
    cdef const Axis* v
    cdef uint32_t common_factor  # left out of the weights, so that small cells last longer
    cdef uint32_t heaviest

    def __cinit__(self):
        self.cell_memory, self.layer_memory, self.weight_memory = Buffer(), Buffer(), Buffer()

    cdef int lay_out(
        self, const Axis* c, const Axis* u, const Axis* v, int least_cell_size
    ) except -1 nogil:
        self.c, self.u, self.v = c, u, v
        self.u_stride = whole_lines(u.size, least_cell_size)
        self.v_stride = whole_lines(v.size, least_cell_size)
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

    cdef int clear(self, int cell_size) except -1 nogil:
        """Leaves room for the cells to double in size when they are weighted."""
        cdef size_t size = self.c.size * self.layer * cell_size
        self.cell_size = cell_size
        self.layer_memory.reserve(self.layer * cell_size)
        self.cells = <char*>memset(self.cell_memory.reserve(2 * size), 0, size)
        return 0

    cdef bint turn_and_weigh(self, uint32_t a_key) noexcept nogil:
        """Returns whether the cells were large enough for the counts. It may double their size."""
        cdef:
            size_t count = self.c.size * self.layer
            uint8_t* ones = <uint8_t*>self.cells
            uint16_t* twos = <uint16_t*>self.cells
            uint32_t* fours = <uint32_t*>self.cells
            uint64_t most
        if self.cell_size == 1:
            most = largest_count(ones, count)
            if most == UINT8_MAX:
                return False
            if most * self.heaviest <= UINT8_MAX:
                return turn_and_weigh_in(self, ones, ones, a_key)
            return turn_and_weigh_in(self, twos, ones, a_key)
        if self.cell_size == 2:
            most = largest_count(twos, count)
            if most == UINT16_MAX:
                return False
            if most * self.heaviest <= INT16_MAX:  # the dot product takes them as signed
                return turn_and_weigh_in(self, twos, twos, a_key)
            return turn_and_weigh_in(self, fours, twos, a_key)
        most = largest_count(fours, count)
        return most * self.heaviest <= UINT32_MAX and turn_and_weigh_in(self, fours, fours, a_key)


cdef inline bint turn_and_weigh_in(
    Table table, weighted_t* to, const cell_t* cells, uint32_t a_key
) noexcept nogil:
    """Goes from the last layer to the first, so that larger cells overwrite none that is needed."""
    cdef:
        size_t i, row, ties, run = table.u_stride
        cell_t* counts = <cell_t*>table.layer_memory.data
        const uint16_t* weights
        const Axis* v = table.v
        uint32_t key
    table.cell_size = sizeof(weighted_t)
    for i in reversed(range(table.c.size)):
        turn(counts, cells + i * table.layer, table.u_stride, table.v_stride)
        if table.heaviest == 1 and sizeof(weighted_t) == sizeof(cell_t):  # so no tie is possible
            memcpy(to + i * table.layer, counts, v.size * run * sizeof(cell_t))
            continue
        key = table.c.keys[i]
        weights = <uint16_t*>table.weight_memory.data + i * (EXCLUDED + 1) * run
        for row in range(v.size):
            ties = (a_key == key) + (v.keys[row] == key)
            if a_key > key or v.keys[row] > key:
                ties = EXCLUDED
            weigh_row(
                to + i * table.layer + row * run, counts + row * run, weights + ties * run,
                v.multiples[row], run,
            )
    return True
