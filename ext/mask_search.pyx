# builds: avx512 avx2 portable
"""The exact search where few lines are free. Each has a bit mask of its squares, and a queen
clears those of her four lines from all of them, a vector at a time. Each depth has its own copy.

A mask is cut into planes of 32 bits. A line that has its queen has no squares left, and is
marked in one more plane.
"""

cimport cython
from libc.stdint cimport int32_t, uint32_t, uint64_t

from bits cimport lowest_bit
from lines cimport SUMS, Square, crossing, line_through
from vector cimport (
    LANES, vec, vec_lane_numbers, vec_least, vec_load, vec_min, vec_misses, vec_splat, vec_store,
    vec_zero,
)

from queens.kernels.control cimport Watch
from queens.kernels.exact cimport SOLVED, ExactSearch
from queens.kernels.remainder cimport Remainder

cdef enum:
    MOST_MASKED = 128  # free rows; so a line's place has 8 bits
    NO_LINE = 256


cdef inline vec bits_in_bytes(vec v) noexcept nogil:
    v -= (v >> 1) & vec_splat(0x55555555)
    v = (v & vec_splat(0x33333333)) + ((v >> 2) & vec_splat(0x33333333))
    return (v + (v >> 4)) & vec_splat(0x0f0f0f0f)


cdef inline int lowest_lane(uint32_t lanes) noexcept nogil:
    """Returns a mask's first lane, or NO_LINE or more if it is empty, without a branch."""
    return lowest_bit(lanes | (1u << LANES)) + NO_LINE * (lanes == 0)


@cython.final
cdef class MaskSearch(ExactSearch):
    cdef int planes, width, words  # a plane has `width` words, and a state `words`
    cdef uint32_t* states  # by depth
    cdef uint32_t* clearings  # shaped like states: each has one line's squares. The first is empty
    cdef int32_t* diagonals  # by row and column: where the clearings of its two diagonals start

    def __cinit__(self, Remainder rest not None, Watch watch not None):
        cdef int line, size = rest.size
        if size > MOST_MASKED:
            raise ValueError(f"masks take up to {MOST_MASKED} free rows, not {size}")
        self.planes = max(1, (size + 31) // 32)
        self.width = (2 * size + LANES - 1) // LANES * LANES
        self.words = (self.planes + 1) * self.width
        self.states = <uint32_t*>self.memory.zeros((size + 1) * self.words * sizeof(uint32_t))
        self.diagonals = <int32_t*>self.memory.zeros(2 * size * size * sizeof(int32_t))
        for line in range(2 * size, self.width):
            self.states[self.planes * self.width + line] = ~0u
        self.list_squares(self.number_diagonals())

    cdef int number_diagonals(self) except -1:
        """Gives clearings to the diagonals with two squares or more. Returns how many there are."""
        cdef:
            int row, column, direction, line, n = self.rest.n, size = self.rest.size
            int count = 1 + 2 * size
            Square square
            dict first_seen = {}
            int32_t* first
        for row in range(size):
            for column in range(size):
                square = crossing(self.rest.free[row], self.rest.free[size + column], n)
                if self.rest.permits(square):
                    self.flip(self.states, row, column)
                    for direction in range(2):
                        line = line_through(square, SUMS + direction, n)
                        at = 2 * (row * size + column) + direction
                        first = self.diagonals + <int>first_seen.setdefault(line, at)
                        if first != self.diagonals + <int>at:
                            if not first[0]:
                                first[0] = count * self.words
                                count += 1
                            self.diagonals[<int>at] = first[0]
        return count

    cdef int list_squares(self, int clearings) except -1:
        cdef:
            int line, row, column, direction, start, size = self.rest.size
        self.clearings = <uint32_t*>self.memory.zeros(clearings * self.words * sizeof(uint32_t))
        for line in range(2 * size):
            self.clearings[(1 + line) * self.words + self.planes * self.width + line] = ~0u
        for row in range(size):
            for column in range(size):
                for line in (row, size + column):
                    self.flip(self.clearings + (1 + line) * self.words, row, column)
                for direction in range(2):
                    start = self.diagonals[2 * (row * size + column) + direction]
                    if start:
                        self.flip(self.clearings + start, row, column)
        return 0

    cdef inline void flip(self, uint32_t* state, unsigned row, unsigned column) noexcept nogil:
        state[column // 32 * self.width + row] ^= 1u << (column % 32)
        state[row // 32 * self.width + self.rest.size + column] ^= 1u << (row % 32)

    cdef inline Square first_square(
        self, const uint32_t* state, int line, int planes
    ) noexcept nogil:
        """Returns a line's first square as the places of its row and column; column -1 if none."""
        cdef:
            int plane, other, size = self.rest.size
            uint64_t bits
        for plane in range(0, planes, 2):
            bits = state[plane * self.width + line]
            if plane + 1 < planes:
                bits |= <uint64_t>state[(plane + 1) * self.width + line] << 32
            if bits:
                other = 32 * plane + lowest_bit(bits)
                return Square(line if line < size else other, other if line < size else line - size)
        return Square(0, -1)

    cdef inline void place(
        self, uint32_t* to, const uint32_t* state, Square square, int planes
    ) noexcept nogil:
        cdef:
            int at, size = self.rest.size, masks = planes * self.width, words = self.words
            const int32_t* diagonals = self.diagonals + 2 * (square.row * size + square.column)
            const uint32_t* row = self.clearings + (1 + square.row) * words
            const uint32_t* column = self.clearings + (1 + size + square.column) * words
            const uint32_t* rising = self.clearings + diagonals[0]
            const uint32_t* falling = self.clearings + diagonals[1]
            vec cleared
        self.columns[square.row] = self.rest.free[size + square.column] - self.rest.n
        for at from 0 <= at < masks by LANES:
            cleared = vec_load(row + at) | vec_load(column + at)
            cleared |= vec_load(rising + at) | vec_load(falling + at)
            vec_store(to + at, vec_load(state + at) & ~cleared)
        for at from masks <= at < words by LANES:
            vec_store(to + at, vec_load(state + at) | vec_load(row + at) | vec_load(column + at))

    cdef inline int scarcest(self, const uint32_t* state, int planes) noexcept nogil:
        """Returns the first line with no square, or else the first with one, or else NO_LINE."""
        cdef:
            int at, plane, empty = NO_LINE, forced = NO_LINE, width = self.width
            uint32_t found
            vec bits, some, several, ones = vec_splat(~0u)
        for at from 0 <= at < width by LANES:
            some = several = vec_load(state + planes * width + at)
            for plane in range(planes):
                bits = vec_load(state + plane * width + at)
                several |= bits & (bits + ones)
                if plane:
                    several |= bits & ~vec_zero(some)
                some |= bits
            found = vec_misses(some, ones)
            empty = min(empty, lowest_lane(found) + at)
            found = vec_misses(several, ones)
            forced = min(forced, lowest_lane(found) + at)
        return empty if empty < NO_LINE else forced

    cdef inline int tightest(self, const uint32_t* state, int planes) noexcept nogil:
        cdef:
            int at, plane, width = self.width
            uint32_t least
            vec counts, keys, best = vec_splat(~0u)
        for at from 0 <= at < width by LANES:
            counts = vec_splat(0)
            for plane in range(planes):
                counts += bits_in_bytes(vec_load(state + plane * width + at))
            keys = ((counts * vec_splat(0x01010101)) >> 24) * vec_load(self.lightness + at)
            keys = (keys << 8) | (vec_lane_numbers() + vec_splat(at))
            best = vec_min(best, keys | vec_load(state + planes * width + at))
        least = vec_least(best)
        if least == ~0u:
            return SOLVED
        self.options = (least >> 8) // self.lightness[least & 255]
        return least & 255

    cdef inline int choose_with(self, int planes) except -1 nogil:
        cdef:
            uint32_t* state = self.states + self.depth * self.words
            int line = self.scarcest(state, planes), effort = 20 + planes * self.rest.size // 2
            Square square
        self.watch.spend(effort)
        while line < NO_LINE:
            square = self.first_square(state, line, planes)
            if square.column < 0:
                return self.blame(line)
            self.place(state, state, square, planes)
            self.watch.spend(effort // 2)
            line = self.scarcest(state, planes)
        return self.tightest(state, planes)

    cdef int choose(self) except -1 nogil:
        if self.planes == 1:
            return self.choose_with(1)
        if self.planes == 2:
            return self.choose_with(2)
        return self.choose_with(self.planes)

    cdef int descend(self, int line) except -1 nogil:
        cdef:
            uint32_t* state = self.states + self.depth * self.words
            Square square = self.first_square(state, line, self.planes)
        self.place(state + self.words, state, square, self.planes)
        self.flip(state, square.row, square.column)
        return 0
