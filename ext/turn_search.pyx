# builds: avx2 portable
"""Lists in lexicographic order the solutions that a half or a quarter turn leaves unchanged.

A queen in the top half brings its *orbit* of 2 or 4 queens, and an odd board has one in the
centre. The order obliges the search to start at the edge, where queens clash least, so it looks
ahead: it keeps every later row's open squares, and turns back once a row or a column has none.

A set of a row's squares has bit j for column j on the left, and bit 32 + j for its mirror image.
"""

cimport cython
from libc.stdint cimport int8_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy

from bits cimport highest_bit, lowest_bit
from images cimport compare_image

from queens.kernels.memory cimport Arena, Rows

cdef enum:
    MAX_HALF = 32
    NODES_PER_CALL = 1 << 16


cdef struct Level:  # the search at one row
    uint64_t open[MAX_HALF]  # in this row and the later ones
    uint64_t untried
    uint32_t empty_columns
    int square  # the one being tried
    uint64_t found_before  # the solutions met before that


@cython.final
cdef class TurnSearch:
    cdef Arena arena
    cdef int n, half, turns, first_row, row
    cdef bint fundamental
    cdef readonly bint finished
    cdef uint64_t found
    cdef uint64_t* leaves  # [row][square][other row]: what the square's orbit leaves open
    cdef uint64_t possible[MAX_HALF]  # the squares whose orbits do not attack themselves
    cdef Level levels[MAX_HALF + 1]
    cdef uint8_t board[2 * MAX_HALF]

    def __cinit__(self, int n, int turns, bint fundamental):
        """`turns` is 2 for the half turn and 4 for the quarter turn."""
        cdef int row, square
        if not 0 <= n <= 2 * MAX_HALF or turns not in (2, 4):
            raise ValueError(f"no orbits of {turns} are listed on a board of size {n}")
        self.arena, self.n, self.half, self.turns = Arena(), n, n // 2, turns
        self.fundamental, self.finished = fundamental, True
        self.leaves = <uint64_t*>self.arena.take(self.half * 64 * self.half * 8)
        if n % 2:
            self.board[self.half] = self.half
        for row in range(self.half if n % turns < 2 else 0):
            for square in range(64):
                if square % 32 < self.half and square % 32 != row:
                    self.possible[row] |= 1ULL << square
                    self.find_attacks(row, square)

    cdef inline int column_of(self, int square) noexcept nogil:
        return square if square < 32 else self.n + 31 - square

    cdef inline uint64_t square_at(self, int column) noexcept nogil:
        """Returns the column's bit; 0 if it is off the board or in the middle."""
        if 0 <= column < self.half:
            return 1ULL << column
        return 1ULL << (self.n + 31 - column) if self.n - self.half <= column < self.n else 0

    cdef inline uint64_t* left_by(self, int row, int square) noexcept nogil:
        return self.leaves + (row * 64 + square) * self.half

    cdef void find_attacks(self, int row, int square) noexcept:
        """The row of another of the orbit's queens keeps that square alone."""
        cdef uint64_t* left = self.left_by(row, square)
        cdef int other, column = self.column_of(square)
        for other in range(self.half):
            left[other] = ~0ULL
        for _ in range(self.turns):
            for other in range(self.half):
                if other == row:
                    left[other] &= self.square_at(column)
                else:
                    left[other] &= ~(
                        self.square_at(column)
                        | self.square_at(column + row - other)
                        | self.square_at(column - row + other)
                    )
            if self.turns == 4:
                row, column = column, self.n - 1 - row
            else:
                row, column = self.n - 1 - row, self.n - 1 - column

    cdef inline bint place(self, int row, int square) noexcept nogil:
        """Makes the next row's level. Returns whether every row and column can still be filled."""
        cdef:
            const Level* level = self.levels + row
            Level* following = self.levels + row + 1
            const uint64_t* left = self.left_by(row, square)
            uint64_t open, reached = 0
            bint blocked = False
            int other
        self.board[row] = self.column_of(square)
        self.board[self.n - 1 - row] = self.n - 1 - self.column_of(square)
        for other in range(row + 1, self.half):
            following.open[other] = open = level.open[other] & left[other]
            reached |= open
            blocked |= open == 0
        following.empty_columns = level.empty_columns & ~(1u << (square % 32))
        return not (blocked | ((following.empty_columns & ~(reached | (reached >> 32))) != 0))

    cdef bint follow(self, bytes prefix):
        """Places the prefix's queens. Returns False if that shows that it has no solution."""
        cdef int row, column
        cdef uint64_t square
        memcpy(self.levels[0].open, self.possible, sizeof(self.possible))
        self.levels[0].empty_columns = (1ULL << self.half) - 1
        if self.fundamental:  # the least member of a class starts on the left
            self.levels[0].open[0] &= 0xffffffffULL
        for row, column in enumerate(prefix):
            if row < self.half:
                square = self.levels[row].open[row] & self.square_at(column)
                if not square or not self.place(row, lowest_bit(square)):
                    return False
            elif row >= self.n or self.board[row] != column:
                return False
        return True

    def children(self, bytes prefix not None):
        """Returns in order the prefixes one row longer that hold this one's solutions."""
        self.finished = True
        longer = [prefix + bytes([column]) for column in range(self.n)]
        return [child for child in longer if self.follow(child)]

    def start(self, bytes prefix not None, wanted=None):
        """Begins on the solutions below the prefix. It is as quick however many are `wanted`."""
        self.finished = not self.follow(prefix)
        self.row = self.first_row = min(len(prefix), self.half)
        if self.row < self.half:
            self.levels[self.row].untried = self.levels[self.row].open[self.row]

    def fill(self, rows):
        """Writes the next solutions into `rows`, for a millisecond or so. Returns how many."""
        cdef Rows output = Rows(rows, True)
        cdef size_t written
        output.require(self.n, 1)
        with nogil:
            written = self.search(output.data, output.count)
        return written

    cdef size_t search(self, int8_t* output, size_t room) noexcept nogil:
        cdef:
            size_t written = 0
            int row = self.row, nodes = NODES_PER_CALL
            Level* level
        while not self.finished and written < room and nodes:
            level = self.levels + row
            if row < self.half and level.untried:
                nodes -= 1
                level.square = (
                    lowest_bit(level.untried) if <uint32_t>level.untried
                    else highest_bit(level.untried)
                )
                level.untried ^= 1ULL << level.square
                level.found_before = self.found
                if self.place(row, level.square):
                    row += 1
                    if row < self.half:
                        self.levels[row].untried = self.levels[row].open[row]
                continue
            if row == self.half:
                self.found += 1
                if not self.fundamental or self.is_least():
                    memcpy(output + written * self.n, self.board, self.n)
                    written += 1
            self.finished = row == self.first_row
            if not self.finished:
                row -= 1
                level = self.levels + row
                # An orbit of four and its mirror image take the same lines, and so fare alike.
                if self.turns == 4 and level.found_before == self.found:
                    level.untried &= ~(1ULL << (level.square ^ 32))
        self.row = row
        return written

    cdef bint is_least(self) noexcept nogil:
        """Its mirror image comes later, so only the two images of its inverse are rivals."""
        cdef uint8_t inverse[2 * MAX_HALF]
        cdef int row
        for row in range(self.n):
            inverse[self.board[row]] = row
        return (
            compare_image(<uint8_t*>self.board, <uint8_t*>inverse, self.n, False, False) >= 0
            and compare_image(<uint8_t*>self.board, <uint8_t*>inverse, self.n, False, True) >= 0
        )
