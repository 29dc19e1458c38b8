"""A local search for queens that cover much. It lifts one at random and sets her down on the best
other square. It gives the exact searches a bound to start from, and an answer if time runs out.
"""

cimport cython
from libc.stdint cimport int32_t, int64_t, uint64_t

from chance cimport random_below
from lines cimport DIRECTIONS, LINES_PER_SIDE, ROWS, Square, line_through, square_on

from queens.kernels.control cimport Watch
from queens.kernels.memory cimport Arena

cdef enum:
    SETBACK_ODDS = 8  # one in this many moves is made even if it loses


@cython.final
cdef class Climb:
    cdef Arena memory
    cdef Watch watch
    cdef uint64_t chance
    cdef int n, count, covered
    cdef bint non_attacking
    cdef Square* queens
    cdef int32_t* queens_on  # by line
    cdef int32_t* uncovered  # by line
    cdef readonly int most
    cdef readonly list best

    def __cinit__(self, int n, squares, bint non_attacking, Watch watch not None):
        cdef int row, column, direction
        if not squares or not all([0 <= line < n for square in squares for line in square]):
            raise ValueError("a climb starts from queens on the board")
        self.memory, self.watch, self.n, self.non_attacking = Arena(), watch, n, non_attacking
        self.queens = <Square*>self.memory.take(len(squares) * sizeof(Square))
        self.queens_on = <int32_t*>self.memory.zeros(LINES_PER_SIDE * n * sizeof(int32_t))
        self.uncovered = <int32_t*>self.memory.zeros(LINES_PER_SIDE * n * sizeof(int32_t))
        for row in range(n):
            for column in range(n):
                for direction in range(DIRECTIONS):
                    self.uncovered[line_through(Square(row, column), direction, n)] += 1
        for row, column in squares:
            self.queens[self.count] = Square(row, column)
            self.change(self.queens[self.count], 1)
            self.count += 1
        self.remember()

    def run(self, int64_t moves):
        """Makes so many moves, or fewer if the queens come to cover the whole board."""
        cdef Square* queen
        with nogil:
            while moves > 0 and self.most < self.n * self.n:
                moves -= 1
                queen = self.queens + random_below(&self.chance, self.count)
                self.change(queen[0], -1)
                queen[0] = self.best_square(queen[0])
                self.change(queen[0], 1)
                if self.covered > self.most:
                    self.remember()
                self.watch.spend(2 * self.n * (self.n + 16))

    cdef int remember(self) except -1 with gil:
        self.most = self.covered
        self.best = sorted([(queen.row, queen.column) for queen in self.queens[:self.count]])
        return 0

    cdef inline int total(self, const int32_t* by_line, Square square) noexcept nogil:
        cdef int direction, total = 0
        for direction in range(DIRECTIONS):
            total += by_line[line_through(square, direction, self.n)]
        return total

    cdef Square best_square(self, Square former) noexcept nogil:
        cdef:
            bint must_move = random_below(&self.chance, SETBACK_ODDS) == 0, attacked
            int row, column, gain, most = -1, ties = 0
            Square square, best = former
        for row in range(self.n):
            for column in range(self.n):
                square = Square(row, column)
                attacked = self.total(self.queens_on, square) != 0
                gain = self.total(self.uncovered, square) - 3 * (not attacked)
                if gain < most or attacked and (self.non_attacking or self.holds(square)):
                    continue
                if must_move and row == former.row and column == former.column:
                    continue
                most, ties = gain, 1 if gain > most else ties + 1
                if random_below(&self.chance, ties) == 0:
                    best = square
        return best

    cdef bint holds(self, Square square) noexcept nogil:
        cdef Square queen
        for queen in self.queens[:self.count]:
            if queen.row == square.row and queen.column == square.column:
                return True
        return False

    cdef void change(self, Square queen, int sign) noexcept nogil:
        """Adds a queen, or with -1 takes her away."""
        cdef:
            int direction, other, line, along, n = self.n
            Square square
        for direction in range(DIRECTIONS):
            line = line_through(queen, direction, n)
            self.queens_on[line] -= sign < 0
            for along in range(0 if self.queens_on[line] else n):
                square = Square(line, along) if direction == ROWS else square_on(line, along, n)
                if 0 <= square.column < n and not self.total(self.queens_on, square):
                    self.covered += sign
                    for other in range(DIRECTIONS):
                        self.uncovered[line_through(square, other, n)] -= sign
            self.queens_on[line] += sign > 0
