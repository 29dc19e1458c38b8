"""The exact search where many lines are free, in memory linear in n. It stores no squares, only
which lines are closed and how many squares each row and column has left.

Counting every line's squares would take quadratic time before the first step. So a count
starts as a lower bound, and is made exact only if its line comes to look the tightest.
"""

cimport cython
from libc.stdint cimport int32_t, int64_t, uint8_t
from libc.string cimport memcpy

from lines cimport DIRECTIONS, LINES_PER_SIDE, Square, crossing, line_through, square_on

from queens.kernels.control cimport Watch
from queens.kernels.exact cimport NOT_YET, SOLVED, ExactSearch
from queens.kernels.memory cimport Buffer
from queens.kernels.remainder cimport Remainder, on_marked_line

cdef enum:
    SQUARES_COUNTED_AT_FIRST = 48
    PLACED = -1


cdef struct Move:
    int line, other  # the places of the line that was chosen, and of the one that crosses it
    int first  # the line's, before; or PLACED if a queen is there


@cython.final
cdef class CountSearch(ExactSearch):
    cdef uint8_t* closed  # by line number
    cdef int32_t* place_of  # by the line number of a free row or column
    cdef int32_t* squares  # this and the next two are by place
    cdef uint8_t* exact
    cdef int32_t* first  # a line's squares before this place are forbidden
    cdef Buffer trail
    cdef size_t moves
    cdef size_t* moves_before  # by depth

    def __cinit__(self, Remainder rest not None, Watch watch not None):
        cdef int line, n = rest.n, size = rest.size
        self.closed = <uint8_t*>self.memory.take(LINES_PER_SIDE * n)
        self.place_of = <int32_t*>self.memory.take(2 * n * sizeof(int32_t))
        self.squares = <int32_t*>self.memory.take(2 * size * sizeof(int32_t))
        self.exact = <uint8_t*>self.memory.take(2 * size)
        self.first = <int32_t*>self.memory.zeros(2 * size * sizeof(int32_t))
        self.moves_before = <size_t*>self.memory.take((size + 1) * sizeof(size_t))
        self.trail = Buffer()
        with nogil:
            memcpy(self.closed, rest.closed, LINES_PER_SIDE * n)
            for line in range(2 * size):
                self.place_of[rest.free[line]] = line
            for line in range(2 * size):
                self.recount(line, SQUARES_COUNTED_AT_FIRST)

    cdef inline bint is_open(self, int line, int other) noexcept nogil:
        cdef Square square = self.square_at(line, other)
        return not (
            on_marked_line(self.closed, square, self.rest.n)
            or other < self.first[line] or line < self.first[other] or self.rest.blocks(square)
        )

    cdef inline Square square_at(self, int line, int other) noexcept nogil:
        return crossing(self.rest.free[line], self.rest.free[other], self.rest.n)

    cdef inline int first_across(self, int line) noexcept nogil:
        return self.rest.size * (line < self.rest.size)

    cdef int recount(self, int line, int enough) except -1 nogil:
        cdef int seen = 0, found = 0, size = self.rest.size, start = self.first_across(line)
        while seen < size and found < enough:
            found += self.is_open(line, start + seen)
            seen += 1
        self.squares[line], self.exact[line] = found, seen == size
        return self.watch.spend(2 * seen)

    cdef void count_along(self, int number, int change) noexcept nogil:
        """Adds `change` to the row and the column of each open square on a line."""
        cdef int row, column, n = self.rest.n, size = self.rest.size
        if number < n:
            for column in range(size, 2 * size):
                self.count_square(self.place_of[number], column, change)
            return
        for row in range(size):
            column = square_on(number, self.rest.free[row], n).column
            if 0 <= column < n and not self.closed[n + column]:
                self.count_square(row, self.place_of[n + column], change)

    cdef inline void count_square(self, int line, int other, int change) noexcept nogil:
        change *= self.is_open(line, other)
        self.squares[line] += change
        self.squares[other] += change

    cdef int record(self, int line, int other, int first) except -1 nogil:
        cdef size_t used = self.moves * sizeof(Move)
        self.trail.reserve(used + sizeof(Move), used)
        (<Move*>self.trail.data)[self.moves] = Move(line, other, first)
        self.moves += 1
        return 0

    cdef int place_first(self, int line) except -1 nogil:
        cdef:
            int direction, number, other = max(self.first_across(line), self.first[line])
            Square square
        while not self.is_open(line, other):
            other += 1
        self.record(line, other, PLACED)
        square = self.square_at(line, other)
        self.columns[min(line, other)] = square.column
        for direction in range(DIRECTIONS):
            number = line_through(square, direction, self.rest.n)
            self.count_along(number, -1)
            self.closed[number] = True
        return self.watch.spend(16 * self.rest.size)

    cdef Move take_back(self) noexcept nogil:
        cdef:
            Move move = (<Move*>self.trail.data)[self.moves - 1]
            int direction, number
        self.moves -= 1
        if move.first != PLACED:
            self.first[move.line] = move.first
            self.count_square(move.line, move.other, 1)
            return move
        for direction in range(DIRECTIONS):
            number = line_through(self.square_at(move.line, move.other), direction, self.rest.n)
            self.closed[number] = False
            self.count_along(number, 1)
        return move

    cdef int tightest(self) noexcept nogil:
        cdef:
            int line, best = SOLVED
            int64_t key, least = 1LL << 62
        for line in range(2 * self.rest.size):
            if not self.closed[self.rest.free[line]]:
                key = self.squares[line]
                if key > 1:
                    key *= self.lightness[line]
                if key < least:
                    best, least = line, key
        return best

    cdef int choose(self) except -1 nogil:
        cdef int line = self.tightest()
        self.watch.spend(2 * self.rest.size)
        if line == SOLVED:
            return SOLVED
        if not self.exact[line]:
            self.recount(line, self.rest.size)
        elif self.squares[line] == 0:
            return self.blame(line)
        elif self.squares[line] > 1:
            self.options = self.squares[line]
            return line
        else:
            self.place_first(line)
        return NOT_YET

    cdef int descend(self, int line) except -1 nogil:
        self.moves_before[self.depth] = self.moves
        return self.place_first(line)

    cdef int ascend(self) except -1 nogil:
        cdef Move move = self.take_back()
        while self.moves > self.moves_before[self.depth]:
            move = self.take_back()
            self.watch.spend(1)
        self.record(move.line, move.other, self.first[move.line])
        self.count_square(move.line, move.other, -1)
        self.first[move.line] = move.other + 1
        return 0
