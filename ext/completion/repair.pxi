# A random walk among placements that have no conflicts. It finds, but never proves impossible.
#
# Each step fills an empty row or column: on an unattacked square if a few tries find one, and
# otherwise on a little-attacked square, whose attackers it evicts. Given queens never move.

cimport cython
from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t
from libc.string cimport memcpy

cdef enum:
    QUICK_TRIES = 32
    SQUARES_COMPARED = 24
    ATTACKER_COST = 16  # against random costs up to the next, which let a walk leave a dead end
    RANDOM_COST = 20


@cython.final
cdef class Repair:
    cdef Puzzle puzzle
    cdef Watch watch
    cdef Arena memory
    cdef uint64_t chance
    cdef uint8_t* taken  # by line
    cdef int32_t* holder  # by line: the row of its queen, or for a row her column
    cdef int32_t* empty[2]  # rows, and columns
    cdef int32_t* place  # by row and column: where it stands in its list of empty ones
    cdef int missing

    def __cinit__(self, Puzzle puzzle not None, uint64_t seed, Watch watch not None):
        cdef int i, n = puzzle.n, size = puzzle.size
        self.puzzle, self.watch, self.memory, self.chance = puzzle, watch, Arena(), seed
        self.taken = <uint8_t*>self.memory.take(LINES_PER_SIDE * n)
        self.holder = <int32_t*>self.memory.take(LINES_PER_SIDE * n * sizeof(int32_t))
        self.place = <int32_t*>self.memory.take(2 * n * sizeof(int32_t))
        self.empty[ROWS] = <int32_t*>self.memory.take(2 * size * sizeof(int32_t))
        self.empty[COLUMNS], self.missing = self.empty[ROWS] + size, size
        with nogil:
            memcpy(self.taken, puzzle.closed, LINES_PER_SIDE * n)
            for i in range(2 * size):
                self.empty[ROWS][i] = puzzle.free[i]
                self.place[puzzle.free[i]] = i - size * (i >= size)

    def run(self, int64_t effort, solution):
        """Walks on for this much effort. If that completes it, fills the solution's free rows."""
        cdef:
            Rows rows = Rows(solution, True)
            int64_t* columns = solution_rows(rows, self.puzzle)
            int64_t until = self.watch.effort + effort
            int i
        with nogil:
            while self.missing and self.watch.effort < until:
                self.watch.spend(self.step())
            for i in range(0 if self.missing or not rows.count else self.puzzle.size):
                columns[self.puzzle.free[i]] = self.holder[self.puzzle.free[i]]
        return not self.missing

    cdef inline int64_t step(self) noexcept nogil:
        """Returns its effort."""
        cdef:
            int tries, other, n = self.puzzle.n, side = random_below(&self.chance, 2)
            int line = self.empty[side][random_below(&self.chance, self.missing)]
            Square square
        for tries in range(min(self.missing, <int>QUICK_TRIES)):
            other = self.empty[1 - side][random_below(&self.chance, self.missing)]
            square = crossing(line, other, n)
            if not (
                self.taken[line_through(square, SUMS, n)]
                | self.taken[line_through(square, DIFFERENCES, n)]
                or self.puzzle.blocks(square)
            ):
                self.add(square)
                return 20 + 4 * tries
        return 100 + 4 * self.force(line)

    cdef int64_t force(self, int line) noexcept nogil:
        """Fills a line at the least cost among the next few squares. Returns how many it saw."""
        cdef:
            const int32_t* across = self.puzzle.across(line)
            int n = self.puzzle.n, size = self.puzzle.size, at = random_below(&self.chance, size)
            int direction, cost, least = 1 << 30, seen = 0, compared = 0
            Square square, best = Square(0, 0)
        while seen < size and compared < SQUARES_COMPARED:
            square = crossing(line, across[at], n)
            seen, at = seen + 1, 0 if at + 1 == size else at + 1
            if self.puzzle.permits(square):
                compared += 1
                cost = random_below(&self.chance, RANDOM_COST)
                for direction in range(DIRECTIONS):
                    cost += ATTACKER_COST * self.taken[line_through(square, direction, n)]
                if cost < least:
                    least, best = cost, square
        if compared:
            for direction in range(DIRECTIONS):
                line = line_through(best, direction, n)
                if self.taken[line]:
                    self.evict(line if direction == ROWS else self.holder[line])
            self.add(best)
        return seen

    cdef inline void add(self, Square square) noexcept nogil:
        cdef int direction, line, last
        self.missing -= 1
        for direction in range(DIRECTIONS):
            line = line_through(square, direction, self.puzzle.n)
            self.taken[line] = True
            self.holder[line] = square.column if direction == ROWS else square.row
            if direction <= COLUMNS:
                last = self.empty[direction][self.missing]
                self.empty[direction][self.place[line]] = last
                self.place[last] = self.place[line]

    cdef inline void evict(self, int row) noexcept nogil:
        cdef int direction, line
        for direction in range(DIRECTIONS):
            line = line_through(Square(row, self.holder[row]), direction, self.puzzle.n)
            self.taken[line] = False
            if direction <= COLUMNS:
                self.empty[direction][self.missing] = line
                self.place[line] = self.missing
        self.missing += 1
