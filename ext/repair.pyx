"""A random walk among placements that have no conflicts.

Each step tries to fill an empty row or column: on an unattacked square, or else on one with a
single attacker, whom it evicts. Now and then it evicts more, to leave a dead end. Given queens
never move. A line with few permitted squares gets a list of them, to draw from.
"""

cimport cython
from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from chance cimport random_below, random_bits
from lines cimport (
    COLUMNS, DIFFERENCES, DIRECTIONS, LINES_PER_SIDE, ROWS, SUMS, Square, crossing, line_through,
)

from queens.kernels.control cimport Watch
from queens.kernels.memory cimport Arena, Buffer, Rows
from queens.kernels.remainder cimport Remainder, solution_rows

cdef enum:
    QUICK_TRIES = 32  # among the empty lines across
    TRIES = 48  # among all of them
    SPARSE_BELOW = 4  # permitted squares in so many tries
    NO_LIST = -1


@cython.final
cdef class Repair:
    cdef Remainder rest
    cdef Watch watch
    cdef Arena memory
    cdef uint64_t chance
    cdef uint8_t* taken  # by line
    cdef int32_t* holder  # by line: the row of its queen, or for a row her column
    cdef int32_t* empty[2]  # rows, and columns
    cdef int32_t* place  # by row and column: where it stands in its list of empty ones
    cdef int missing
    cdef Buffer lists  # each is its length, and then the lines across
    cdef int64_t* list_of  # by row and column: where its list starts
    cdef int64_t listed, most_listed
    cdef uint32_t setback_odds  # out of 2^32
    cdef readonly bint hopeless  # a line has no permitted square

    def __cinit__(self, Remainder rest not None, uint64_t seed, Watch watch not None):
        cdef int i, n = rest.n, size = rest.size
        self.rest, self.watch, self.memory, self.chance = rest, watch, Arena(watch), seed
        self.taken = <uint8_t*>self.memory.take(LINES_PER_SIDE * n)
        self.holder = <int32_t*>self.memory.take(LINES_PER_SIDE * n * sizeof(int32_t))
        self.place = <int32_t*>self.memory.take(2 * n * sizeof(int32_t))
        self.empty[ROWS] = <int32_t*>self.memory.take(2 * size * sizeof(int32_t))
        self.empty[COLUMNS], self.missing = self.empty[ROWS] + size, size
        self.lists, self.most_listed = Buffer(), 2 * (rest.blocked_count + n) + (1 << 22)
        with nogil:
            memcpy(self.taken, rest.closed, LINES_PER_SIDE * n)
            for i in range(2 * size):
                self.empty[ROWS][i] = rest.free[i]
                self.place[rest.free[i]] = i - size * (i >= size)

    def run(self, int64_t effort, double setbacks, solution):
        """Walks on for this much effort. If that completes it, fills the solution's free rows.

        `setbacks` is the chance that a step evicts several queens, if it finds no better square.
        """
        cdef:
            Rows rows = Rows(solution, True)
            int64_t* columns = solution_rows(rows, self.rest)
            int64_t until = self.watch.effort + effort
            int i
        self.setback_odds = <uint32_t>(setbacks * 4294967295.0)
        with nogil:
            while self.missing and not self.hopeless and self.watch.effort < until:
                self.watch.spend(self.step())
            for i in range(0 if self.missing or not rows.count else self.rest.size):
                columns[self.rest.free[i]] = self.holder[self.rest.free[i]]
        return not self.missing

    cdef inline int64_t step(self) except -1 nogil:
        """Tries to fill one empty row or column. Returns the effort that it took."""
        cdef:
            int tries, other, n = self.rest.n, side = random_below(&self.chance, 2)
            int line = self.empty[side][random_below(&self.chance, self.missing)]
            Square square
        if self.list_of != NULL and self.list_of[line] != NO_LIST:
            return self.force(line)
        for tries in range(min(self.missing, <int>QUICK_TRIES)):
            other = self.empty[1 - side][random_below(&self.chance, self.missing)]
            square = crossing(line, other, n)
            if not (
                self.taken[line_through(square, SUMS, n)]
                | self.taken[line_through(square, DIFFERENCES, n)]
                or self.rest.blocks(square)
            ):
                self.add(square)
                return 20 + 4 * tries
        return 4 * min(self.missing, <int>QUICK_TRIES) + self.force(line)

    cdef int64_t force(self, int line) except -1 nogil:
        cdef:
            const int32_t* across = self.rest.across(line)
            int n = self.rest.n, choices = self.rest.size, tries = 0, permitted = 0
            int direction, attackers, fewest = DIRECTIONS
            bint is_listed = self.list_of != NULL and self.list_of[line] != NO_LIST
            Square square, best = Square(0, 0)
        if is_listed:
            across = <int32_t*>self.lists.data + self.list_of[line] + 1
            choices = across[-1]
        while tries < min(choices, <int>TRIES) and fewest > 1:
            square = crossing(line, across[random_below(&self.chance, choices)], n)
            tries += 1
            if is_listed or self.rest.permits(square):
                permitted, attackers = permitted + 1, 0
                for direction in range(DIRECTIONS):
                    attackers += self.taken[line_through(square, direction, n)]
                if attackers < fewest:
                    fewest, best = attackers, square
        if fewest <= 1 or permitted and random_bits(&self.chance) >> 32 < self.setback_odds:
            for direction in range(DIRECTIONS):
                line = line_through(best, direction, n)
                if self.taken[line]:
                    self.evict(line if direction == ROWS else self.holder[line])
            self.add(best)
        elif not is_listed and permitted * TRIES < SPARSE_BELOW * tries:
            return self.make_list(line)
        return 20 + 4 * tries

    cdef int64_t make_list(self, int line) except -1 nogil:
        cdef:
            const int32_t* across = self.rest.across(line)
            int i, count = 0, n = self.rest.n, size = self.rest.size
            int32_t* to
        if self.listed >= self.most_listed:
            return 4 * TRIES
        if self.list_of == NULL:
            with gil:
                self.list_of = <int64_t*>self.memory.take(2 * n * sizeof(int64_t))
            memset(self.list_of, NO_LIST, 2 * n * sizeof(int64_t))
        self.lists.reserve(4 * (self.listed + size + 2), 4 * self.listed)
        to = <int32_t*>self.lists.data + self.listed
        for i in range(size):
            to[1 + count] = across[i]
            count += self.rest.permits(crossing(line, across[i], n))
        to[0], self.list_of[line], self.hopeless = count, self.listed, count == 0
        self.listed += 1 + count
        return 4 * (TRIES + size)

    cdef inline void add(self, Square square) noexcept nogil:
        cdef int direction, line, last
        self.missing -= 1
        for direction in range(DIRECTIONS):
            line = line_through(square, direction, self.rest.n)
            self.taken[line] = True
            self.holder[line] = square.column if direction == ROWS else square.row
            if direction <= COLUMNS:
                last = self.empty[direction][self.missing]
                self.empty[direction][self.place[line]] = last
                self.place[last] = self.place[line]

    cdef inline void evict(self, int row) noexcept nogil:
        cdef int direction, line
        for direction in range(DIRECTIONS):
            line = line_through(Square(row, self.holder[row]), direction, self.rest.n)
            self.taken[line] = False
            if direction <= COLUMNS:
                self.empty[direction][self.missing] = line
                self.place[line] = self.missing
        self.missing += 1
