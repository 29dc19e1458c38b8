# What is left to do on a board: its free rows and columns, and the squares still permitted.

cimport cython
from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t

cdef enum:
    LARGEST_PUZZLE = 300_000_000  # line numbers are ints


@cython.final
cdef class Puzzle:
    """Its memory is linear in n and in the blocked squares.

    `closed` holds the numbers of the lines that given queens take or that are banned, and
    `blocked` holds row * n + column for each blocked square. Both are 1 x k arrays of int64.
    """

    cdef Arena memory
    cdef readonly int n, size  # there are `size` free rows, and as many free columns
    cdef uint8_t* closed  # by line
    cdef int32_t* free  # the free rows, then the free columns, as ascending line numbers
    cdef int64_t* blocked  # a hash table of squares' numbers plus one, or NULL
    cdef int slot_bits
    cdef size_t blocked_count

    def __cinit__(self, int n, closed, blocked):
        cdef:
            Rows lines = Rows(closed, False), squares = Rows(blocked, False)
            int64_t line
            size_t i, count = 0
        if not 0 <= n <= LARGEST_PUZZLE:
            raise ValueError(f"n must be from 0 to {LARGEST_PUZZLE}, not {n}")
        lines.require(lines.width, 8)
        squares.require(squares.width, 8)
        self.memory, self.n = Arena(), n
        self.closed = <uint8_t*>self.memory.zeros(LINES_PER_SIDE * n)
        for i in range(lines.count * lines.width):
            line = (<int64_t*>lines.data)[i]
            if not 0 <= line < LINES_PER_SIDE * n:
                raise ValueError(f"a board of size {n} has no line {line}")
            self.closed[line] = True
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

    cdef inline int64_t* slot_of(self, int64_t entry) noexcept nogil:
        """Where the entry is, or else the empty slot where it would go."""
        cdef uint64_t slot = first_slot(entry, self.slot_bits)
        while self.blocked[slot] != entry and self.blocked[slot] != 0:
            slot = slot + 1 & (1ULL << self.slot_bits) - 1
        return &self.blocked[slot]

    cdef inline bint blocks(self, Square square) noexcept nogil:
        return self.blocked != NULL and self.slot_of(
            <int64_t>square.row * self.n + square.column + 1
        )[0] != 0

    cdef inline bint permits(self, Square square) noexcept nogil:
        return not (on_marked_line(self.closed, square, self.n) or self.blocks(square))

    cdef inline const int32_t* across(self, int line) noexcept nogil:
        """The free columns if `line` is a row, and the free rows if it is a column."""
        return self.free + self.size * (line < self.n)


cdef inline bint on_marked_line(const uint8_t* marks, Square square, int n) noexcept nogil:
    return (
        marks[line_through(square, ROWS, n)] | marks[line_through(square, COLUMNS, n)]
        | marks[line_through(square, SUMS, n)] | marks[line_through(square, DIFFERENCES, n)]
    )


cdef int64_t* solution_rows(Rows rows, Puzzle puzzle) except? NULL:
    rows.require(puzzle.n, 8)
    return <int64_t*>rows.data
