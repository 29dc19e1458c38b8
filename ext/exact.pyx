"""The exact search. It takes the row or column with the fewest squares for its weight, and tries
a queen on the first of them; on the way back it forbids that square. A line gains weight each
time that it runs out of squares, which draws the search to the hard part of the board.

Here a line is named by its place in `rest.free`. Subclasses keep track of the squares.
"""

from libc.stdint cimport int32_t, int64_t, uint32_t, uint64_t

from queens.kernels.control cimport Watch
from queens.kernels.memory cimport Arena, Rows
from queens.kernels.remainder cimport Remainder, solution_rows

cdef enum:
    FIRST_WEIGHT = 16
    WEIGHT_STEP = 16
    MOST_WEIGHT = 4096
    SPARE_LINES = 16  # vectors read past the last line


cdef class ExactSearch:
    """A search that can be paused. It finds each completion once, in an order set by the board."""

    def __cinit__(self, Remainder rest not None, Watch watch not None):
        cdef int line, size = rest.size
        self.rest, self.watch, self.memory = rest, watch, Arena(watch)
        self.columns = <int32_t*>self.memory.take(size * sizeof(int32_t))
        self.weight = <uint32_t*>self.memory.take(2 * size * sizeof(uint32_t))
        self.lightness = <uint32_t*>self.memory.zeros((2 * size + SPARE_LINES) * sizeof(uint32_t))
        self.share = <float*>self.memory.take((size + 1) * sizeof(float))
        self.share[0] = 1
        for line in range(2 * size):
            weigh(self, line, FIRST_WEIGHT)

    cdef int choose(self) except -1 nogil:
        """Places the queens that are forced, and returns the line to try next, or an outcome."""
        return FAILED

    cdef int descend(self, int line) except -1 nogil:
        """Places a queen on the line's first square, which starts depth + 1."""
        return 0

    cdef int ascend(self) except -1 nogil:
        """Returns to `depth` from the one below, with that one's first square forbidden."""
        return 0

    @property
    def finished(self):
        return self.depth < self.at_leaf

    @property
    def done(self):
        """A guess at the share of the search that is over."""
        return max(0.0, 1.0 - sum([self.share[depth] for depth in range(self.depth + 1)]))

    def count(self, int64_t effort):
        """Searches on for this much effort, and returns the number of completions passed."""
        cdef:
            int64_t until = self.watch.effort + effort
            uint64_t found = 0
        with nogil:
            while self.find_next(until):
                found += 1
        return found

    def fill(self, int64_t effort, solutions):
        """Searches on, and fills the free rows of these solutions. Returns how many it filled."""
        cdef:
            Rows rows = Rows(solutions, True)
            int64_t* to = solution_rows(rows, self.rest)
            int64_t until = self.watch.effort + effort
            size_t found = 0
            int i
        with nogil:
            while found < rows.count and self.find_next(until):
                for i in range(self.rest.size):
                    to[found * rows.width + self.rest.free[i]] = self.columns[i]
                found += 1
        return found

    cdef int find_next(self, int64_t until) except -1 nogil:
        cdef int line
        while self.depth >= self.at_leaf and self.watch.effort < until:
            if self.at_leaf:
                self.depth -= 1
                self.ascend()
            line = self.choose()
            self.at_leaf = line in (SOLVED, FAILED)
            if line == SOLVED:
                return True
            if line >= 0:
                self.descend(line)
                self.share[self.depth + 1] = self.share[self.depth] / self.options
                self.share[self.depth] -= self.share[self.depth + 1]
                self.depth += 1
        return False

    cdef int blame(self, int line) noexcept nogil:
        weigh(self, line, self.weight[line] + WEIGHT_STEP)
        if self.weight[line] > MOST_WEIGHT:  # old failures fade
            for line in range(2 * self.rest.size):
                weigh(self, line, (self.weight[line] + FIRST_WEIGHT) // 2)
        return FAILED


cdef inline void weigh(ExactSearch search, int line, uint32_t weight) noexcept nogil:
    search.weight[line] = weight
    search.lightness[line] = (FIRST_WEIGHT << 16) // (weight + 1)
