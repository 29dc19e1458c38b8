"""Simulated annealing for figures of constant width.

It starts with w squares in each of k rows and k columns. A step swaps the columns of two squares,
which keeps that so. The energy adds up how far each diagonal is from having 0 or w squares.
"""

cimport cython
from libc.math cimport exp
from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t, uint64_t

from chance cimport random_bits
from lines cimport DIRECTIONS, LINES_PER_SIDE, SUMS, Square, line_through

from queens.kernels.control cimport Watch
from queens.kernels.memory cimport Arena

cdef enum:
    STEEPEST_RISE = 128  # that is ever accepted


@cython.final
cdef class Annealer:
    cdef Arena memory
    cdef Watch watch
    cdef uint64_t chance
    cdef int n, moving, energy
    cdef bint turned
    cdef Square corner  # opposite (0, 0) under the half turn
    cdef Square* squares  # one of each pair if there is a half turn, and not the centre
    cdef uint8_t* filled  # by square
    cdef int32_t* counts  # by line
    cdef int32_t* rise  # in energy, when a line with this count gains a square

    def __cinit__(self, int n, squares, corner, energies, uint64_t seed, Watch watch not None):
        """`energies` has that of a line with 0 to n squares. With a `corner`, the squares must
        have a half turn that takes (0, 0) there, and they keep it.
        """
        cdef Square square
        if not all([0 <= line < n for pair in [*squares, corner or ()] for line in pair]):
            raise ValueError("the squares must be on the board")
        self.memory, self.watch, self.chance, self.n = Arena(), watch, seed, n
        self.turned, self.corner = corner is not None, Square(0, 0)
        self.squares = <Square*>self.memory.take(len(squares) * sizeof(Square))
        self.filled = <uint8_t*>self.memory.zeros(n * n)
        self.counts = <int32_t*>self.memory.zeros(LINES_PER_SIDE * n * sizeof(int32_t))
        self.rise = <int32_t*>self.memory.take(n * sizeof(int32_t))
        for count in range(n):
            self.rise[count] = energies[count + 1] - energies[count]
        if corner:
            self.corner.row, self.corner.column = corner
        for row, column in sorted(set(squares)):
            square = Square(row, column)
            self.energy += self.change_one(square, 1)
            if not self.turned or self.number(square) < self.number(self.image(square)):
                self.squares[self.moving] = square
                self.moving += 1

    def run(self, int64_t steps, double temperature):
        """Takes so many steps. Returns the figure as soon as its energy is 0, or else None."""
        cdef:
            uint32_t odds[STEEPEST_RISE]  # of accepting a rise, out of 2^32
            int rise
        for rise in range(STEEPEST_RISE):
            odds[rise] = <uint32_t>(exp(-rise / temperature) * 4294967295.0)
        with nogil:
            while self.energy and self.moving and steps > 0:
                steps -= 1
                self.step(odds)
                self.watch.spend(15 << self.turned)
        if not self.energy:
            return [divmod(at, self.n) for at in range(self.n * self.n) if self.filled[at]]

    cdef inline int number(self, Square square) noexcept nogil:
        return square.row * self.n + square.column

    cdef inline Square image(self, Square square) noexcept nogil:
        return Square(self.corner.row - square.row, self.corner.column - square.column)

    cdef inline void step(self, const uint32_t* odds) noexcept nogil:
        cdef:
            uint64_t bits = random_bits(&self.chance)
            Square* first = self.squares + (((bits >> 48) * self.moving) >> 16)
            Square* second = self.squares + ((((bits >> 32) & 0xffff) * self.moving) >> 16)
            Square a, b, new_a, new_b
            int rise
        if self.turned and bits & 1:
            second[0] = self.image(second[0])
        a, b = first[0], second[0]
        new_a, new_b = Square(a.row, b.column), Square(b.row, a.column)
        if self.filled[self.number(new_a)] | self.filled[self.number(new_b)]:
            return
        if self.turned and self.number(self.corner) in (
            2 * self.number(new_a), 2 * self.number(new_b), self.number(new_a) + self.number(new_b)
        ):  # the new squares and their images would not be four
            return
        rise = self.move(a, new_a) + self.move(b, new_b)
        if rise <= 0 or rise < STEEPEST_RISE and <uint32_t>bits < odds[rise]:
            first[0], second[0] = new_a, new_b
            self.energy += rise
        else:
            self.move(new_b, b)
            self.move(new_a, a)

    cdef inline int move(self, Square start, Square end) noexcept nogil:
        """Returns the rise in energy."""
        cdef int rise = self.change_one(start, -1)
        rise += self.change_one(end, 1)
        if self.turned:
            rise += self.change_one(self.image(start), -1)
            rise += self.change_one(self.image(end), 1)
        return rise

    cdef inline int change_one(self, Square square, int sign) noexcept nogil:
        cdef:
            int direction, rise = 0
            int32_t* count
        self.filled[self.number(square)] = sign > 0
        for direction in range(SUMS, DIRECTIONS):
            count = self.counts + line_through(square, direction, self.n)
            rise += sign * self.rise[count[0] - (sign < 0)]
            count[0] += sign
        return rise
