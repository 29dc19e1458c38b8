"""What is left to do on a board: its free rows and columns, and the squares still permitted."""

cimport cython
from libc.stdint cimport int32_t, int64_t, uint8_t

from lines cimport LINES_PER_SIDE

from queens.kernels.control cimport Watch
from queens.kernels.memory cimport Arena, Rows

cdef enum:
    LARGEST_BOARD = 300_000_000  # line numbers are ints
    REPORT_EVERY = 1 << 22  # lines


@cython.final
cdef class Remainder:
    """Its memory is linear in n and in the blocked squares.

    `closed` holds the numbers of the lines that given queens take or that are banned, and
    `blocked` holds row * n + column for each blocked square. Both are 1 x k arrays of int64.
    """

    def __cinit__(self, int n, closed, blocked, Watch watch not None):
        cdef:
            Rows lines = Rows(closed, False), squares = Rows(blocked, False)
            int64_t line
            size_t i, count = 0
        if not 0 <= n <= LARGEST_BOARD:
            raise ValueError(f"n must be from 0 to {LARGEST_BOARD}, not {n}")
        lines.require(lines.width, 8)
        squares.require(squares.width, 8)
        self.memory, self.n = Arena(watch), n
        self.closed = <uint8_t*>self.memory.zeros(LINES_PER_SIDE * n)
        for i in range(lines.count * lines.width):
            line = (<int64_t*>lines.data)[i]
            if not 0 <= line < LINES_PER_SIDE * n:
                raise ValueError(f"a board of size {n} has no line {line}")
            self.closed[line] = True
            if i % REPORT_EVERY == REPORT_EVERY - 1:
                watch.report()
        self.free = <int32_t*>self.memory.take((2 * n + 1) * sizeof(int32_t))
        for line in range(2 * n):
            self.free[count] = line
            count += not self.closed[line]
            if line == n - 1:
                self.size = count
        if count != 2 * self.size:
            raise ValueError("the given queens must take as many columns as rows")
        self.block(<int64_t*>squares.data, squares.count * squares.width)

    cdef int block(self, const int64_t* squares, size_t count) except -1:
        cdef size_t i
        self.blocked_count = count
        if count:
            self.slot_bits = (<object>(3 * count)).bit_length()
            self.blocked = <int64_t*>self.memory.zeros(sizeof(int64_t) << self.slot_bits)
        for i in range(count):
            self.slot_of(squares[i] + 1)[0] = squares[i] + 1
        return 0
