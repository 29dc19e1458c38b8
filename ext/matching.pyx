"""Finds boards that are impossible by the pigeonhole principle, such as twenty rows that share
nineteen columns. A search would try every way to seat nineteen of them.
"""

cimport cython
from libc.stdint cimport int32_t, uint64_t
from libc.string cimport memset

from chance cimport random_below
from lines cimport DIRECTIONS, LINES_PER_SIDE, Square, crossing, line_through

from queens.kernels.control cimport Watch
from queens.kernels.memory cimport Arena
from queens.kernels.remainder cimport Remainder


@cython.final
cdef class Matching:
    """Gives each free row, or each free column, a line of its own in another direction."""

    cdef Remainder rest
    cdef Watch watch
    cdef Arena memory
    cdef uint64_t chance
    cdef int32_t* owner  # by line: the row or column that has it, or -1
    cdef int32_t* owned  # this and the next two are by row or column
    cdef int32_t* rival  # the one that would take its line
    cdef int32_t* seen_from
    cdef int32_t* queue

    def __cinit__(self, Remainder rest not None, Watch watch not None):
        cdef size_t side_bytes = rest.n * sizeof(int32_t)
        self.rest, self.watch, self.memory = rest, watch, Arena(watch)
        self.owner = <int32_t*>self.memory.take(LINES_PER_SIDE * side_bytes)
        self.owned = <int32_t*>self.memory.take(2 * side_bytes)
        self.rival = <int32_t*>self.memory.take(2 * side_bytes)
        self.seen_from = <int32_t*>self.memory.take(2 * side_bytes)
        self.queue = <int32_t*>self.memory.take(side_bytes)

    def always_exists(self):
        """Returns whether there is a matching in every direction. If not, there is no solution."""
        cdef int side, direction, i, n = self.rest.n, size = self.rest.size
        with nogil:
            for side in range(2):
                for direction in range(side + 1, DIRECTIONS):
                    memset(self.owner, -1, LINES_PER_SIDE * n * sizeof(int32_t))
                    memset(self.seen_from, -1, 2 * n * sizeof(int32_t))
                    for i in range(size):
                        if not self.seat(self.rest.free[side * size + i], direction):
                            with gil:
                                return False
        return True

    cdef int seat(self, int newcomer, int direction) except -1 nogil:
        """Looks, breadth first, for a chain of moves that ends on a line that nobody has."""
        cdef:
            const int32_t* across = self.rest.across(newcomer)
            int seeker, at, seen, line, owner, n = self.rest.n, size = self.rest.size
            int waiting = 1, served = 0
            Square square
        self.queue[0], self.owned[newcomer] = newcomer, -1
        while served < waiting:
            seeker, at = self.queue[served], random_below(&self.chance, size)
            served += 1
            for seen in range(size):
                at = 0 if at + 1 == size else at + 1
                square = crossing(seeker, across[at], n)
                if not self.rest.permits(square):
                    continue
                line = line_through(square, direction, n)
                owner = self.owner[line]
                if owner < 0:
                    self.shift(seeker, line)
                    self.watch.spend(10 + 4 * seen)
                    return True
                if self.seen_from[owner] != newcomer:
                    self.seen_from[owner], self.rival[owner] = newcomer, seeker
                    self.queue[waiting] = owner
                    waiting += 1
            self.watch.spend(4 * size)
        return False

    cdef void shift(self, int seeker, int line) noexcept nogil:
        while True:
            self.owner[line] = seeker
            line, self.owned[seeker] = self.owned[seeker], line
            if line < 0:
                return
            seeker = self.rival[seeker]
