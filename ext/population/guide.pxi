# A smooth guess at the share of the solutions that use each square.
#
# It is the guess of greatest entropy: a factor for each row, column and diagonal, multiplied. They
# are fitted until each row's and column's shares add up to 1, and each diagonal's factor is 1 less
# its load, the sum of its shares. A poor fit costs time, but cannot bias a count.
#
# The lines that cross a row are in three runs, so that each is contiguous along the row: the
# columns, the diagonals by row + column, and those by column - row.

cdef enum:
    FAMILIES = 3
    WORD = 32  # lines
    PARTIAL_SUMS = 16  # the same on every instruction set, and so is the rounding
    MOST_FITS = 100

cdef double CLOSE_ENOUGH = 0.003  # the squared changes of all the factors in one round
cdef double LEAST_FACTOR = 1e-30, LEAST_FREE = 1e-4


@cython.final
cdef class Guide:
    """Fitted to a board that has a completion. Threads may share it."""

    cdef Remainder rest
    cdef Arena memory
    cdef Rows blocked  # squares' numbers, ascending
    cdef int64_t* blocked_starts  # by row
    cdef int width  # n, rounded up to whole words
    cdef int lines  # in all three runs
    cdef int starts[FAMILIES + 1]
    cdef double* factors  # 0 for a closed line, and for padding
    cdef double* loads
    cdef int32_t* order  # the free rows, the most crowded first

    def __cinit__(self, Remainder rest not None, blocked, Watch watch not None):
        """`blocked` is as for Remainder."""
        cdef int diagonals
        if not 0 < rest.size <= rest.n < 1 << 15:
            raise ValueError("a guide needs a free row, and n below 2^15")
        self.rest, self.memory = rest, Arena()
        self.width = (rest.n + WORD - 1) // WORD * WORD
        diagonals = 2 * self.width
        self.lines = self.width + 2 * diagonals
        self.starts = [0, self.width, self.width + diagonals, self.lines]
        self.factors = <double*>self.memory.zeros(self.lines * sizeof(double))
        self.loads = <double*>self.memory.zeros(self.lines * sizeof(double))
        self.order = <int32_t*>self.memory.take(rest.size * sizeof(int32_t))
        self.index_blocked(blocked)
        self.open_lines()
        self.fit(watch)

    cdef int index_blocked(self, blocked) except -1:
        cdef:
            int64_t n = self.rest.n, row, at = 0, count
            const int64_t* squares
        self.blocked = Rows(blocked, False)
        self.blocked.require(self.blocked.width, 8)
        squares, count = <int64_t*>self.blocked.data, self.blocked.count * self.blocked.width
        self.blocked_starts = <int64_t*>self.memory.zeros((n + 1) * sizeof(int64_t))
        for row in range(n):
            while at < count and row * n <= squares[at] < (row + 1) * n:
                at += 1
            self.blocked_starts[row + 1] = at
        if at != count:
            raise ValueError("the blocked squares must be on the board, and ascending")
        return 0

    cdef void open_lines(self) noexcept:
        cdef int family, row, column, n = self.rest.n
        for row in (0, n - 1):  # every line meets one of these
            for column in range(n):
                for family in range(FAMILIES):
                    self.factors[self.first_line(family, row) + column] = not self.rest.closed[
                        line_through(Square(row, column), COLUMNS + family, n)
                    ]

    cdef inline int first_line(self, int family, int row) noexcept nogil:
        """Returns the line of this family through (row, 0)."""
        return self.starts[family] + (
            0 if family == 0 else row if family == 1 else self.rest.n - 1 - row
        )

    cdef double weigh_row(self, int row, double* weights) noexcept nogil:
        """Fills `width` weights, and returns their sum. A square's share is its part of that."""
        cdef:
            const double* columns = self.factors
            const double* sums = self.factors + self.first_line(1, row)
            const double* differences = self.factors + self.first_line(2, row)
            ssize_t column, at
        for column in range(self.width):
            weights[column] = columns[column] * sums[column] * differences[column]
        for at in range(self.blocked_starts[row], self.blocked_starts[row + 1]):
            weights[(<int64_t*>self.blocked.data)[at] - row * self.rest.n] = 0
        return max(total_of(weights, self.width), LEAST_FACTOR * LEAST_FACTOR)

    cdef void add_shares(
        self, double* loads, int family, int row, const double* weights, double scale
    ) noexcept nogil:
        cdef ssize_t column
        loads += self.first_line(family, row)
        for column in range(self.width):
            loads[column] += weights[column] * scale

    cdef int fit(self, Watch watch) except -1:
        cdef:
            double* weights = <double*>self.memory.take(self.width * sizeof(double))
            double* room = <double*>self.memory.take(self.rest.size * sizeof(double))
            double change
            int family, i, _round
        with nogil:
            for _round in range(MOST_FITS):
                change = 0
                for family in range(FAMILIES):
                    self.measure(family, weights, room, watch)
                    change += self.adjust(family)
                if change < CLOSE_ENOUGH:
                    break
            for family in range(FAMILIES):
                self.measure(family, weights, room, watch)
        ranked = sorted([(room[i], self.rest.free[i]) for i in range(self.rest.size)])
        for i in range(self.rest.size):
            self.order[i] = ranked[i][1]
        return 0

    cdef int measure(self, int family, double* weights, double* room, Watch watch) except -1 nogil:
        """Finds the loads of one family's lines, and the sum of each free row's weights."""
        cdef int i, start = self.starts[family]
        memset(self.loads + start, 0, (self.starts[family + 1] - start) * sizeof(double))
        for i in range(self.rest.size):
            room[i] = self.weigh_row(self.rest.free[i], weights)
            self.add_shares(self.loads, family, self.rest.free[i], weights, 1 / room[i])
            watch.spend(self.width)
        return 0

    cdef double adjust(self, int family) noexcept nogil:
        """Corrects one family's factors for their loads. Returns the sum of squared changes."""
        cdef:
            int line
            double old, new, change = 0
        for line in range(self.starts[family], self.starts[family + 1]):
            old = self.factors[line]
            if old == 0:
                continue
            if family == 0:
                new = old / max(self.loads[line], 0.1)
                new = min(max(new, LEAST_FACTOR), 1 / LEAST_FACTOR)
            else:
                new = max(old / (old + self.loads[line]), LEAST_FREE)
            change += (new / old - 1) * (new / old - 1)
            self.factors[line] = new
        return change


cdef inline double total_of(const double* numbers, ssize_t count) noexcept nogil:
    """Returns their sum. `count` is a multiple of PARTIAL_SUMS."""
    cdef:
        double partial[PARTIAL_SUMS]
        ssize_t at, i
    memset(partial, 0, sizeof(partial))
    for at from 0 <= at < count by PARTIAL_SUMS:
        for i in range(PARTIAL_SUMS):
            partial[i] += numbers[at + i]
    for i in range(1, PARTIAL_SUMS):
        partial[0] += partial[i]
    return partial[0]
