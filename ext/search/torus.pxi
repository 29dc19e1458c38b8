# Counts on the torus by finding only the least solution of each class under its whole group.
#
# If the least starts 0, a, b, then none of its images starts 0, x with x < a, or 0, a, y with
# y < b. So each queen bans the squares that would make such a pair with her, and each two queens
# those that would make such a triple. A full board has some ten triples of every kind, and so all
# but the first few (a, b) soon run out of squares.
#
# The vector search has one set of allowed squares for all its nodes. So the first rows, the stem,
# are searched here, one queen at a time, and each stem hands its bans to the vector search.

cimport cython
from libc.stdint cimport int8_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from bits cimport lowest_bit
from lines cimport MAX_ROWS, Square

cdef enum:
    STEM_EFFORT = 100  # a queen in a stem takes as long as this many in the vector search


@cython.final
cdef class TorusSearch:
    """Counts the solutions whose class has its least member below a prefix of 3 rows or more."""

    cdef Search search
    cdef Group group
    cdef int n, stem_rows, fixed_rows, row
    cdef int8_t stem[MAX_ROWS]
    cdef uint32_t untried[MAX_ROWS + 1]  # squares, for each row of the stem
    cdef uint32_t allowed[MAX_ROWS + 1][MAX_ROWS]  # by the number of queens placed, and by row
    # The banned squares, by row, for a queen at (0, 0), and for her and one at [row][column].
    cdef uint32_t by_one[MAX_ROWS]
    cdef uint32_t by_two[MAX_ROWS][MAX_ROWS][MAX_ROWS]
    cdef int second, third  # the columns for which those were worked out

    def __cinit__(self, int n):
        if not 5 <= n <= MAX_ROWS or n % 2 == 0 or n % 3 == 0:
            raise ValueError(f"n must be from 5 to {MAX_ROWS} and prime to 6, not {n}")
        self.search = Search(n, False, True, "torus")
        self.search.first_width = MOST_NODES
        self.n, self.row, self.second = n, -1, -1
        self.stem_rows = n // 2 - 4  # more leave the vectors half empty, and fewer ban too little
        make_group(&self.group, n)

    def start(self, bytes prefix not None):
        cdef int row, n = self.n
        require_prefix(prefix, n, 3)
        self.search.row = self.row = -1
        self.ban_lesser(prefix[1], prefix[2])
        for row in range(n):
            self.allowed[0][row] = whole_row(n) if row else 1
        self.fixed_rows = len(prefix) - 1
        for row in range(self.fixed_rows):
            if not ((self.allowed[row][row] >> prefix[row]) & 1 and self.extend(row, prefix[row])):
                return
        self.row = self.fixed_rows
        self.untried[self.row] = self.allowed[self.row][self.row] & (1u << <int>prefix[self.row])

    @property
    def finished(self):
        return self.row < self.fixed_rows

    def count(self):
        """Searches on, and returns the number of solutions passed, images included."""
        cdef:
            uint64_t total = 0, until = self.search.effort + QUEENS_PER_CALL
            size_t i
        with nogil:
            while self.row >= self.fixed_rows and self.search.effort < until:
                if self.search.row < self.search.board.fixed_rows:
                    self.advance()
                elif self.search.find_more(until, True):
                    for i in range(self.search.found_size):
                        total += torus_class_size(&self.group, self.search.found + i * self.n)
        return total

    cdef void advance(self) noexcept nogil:
        """Tries one more queen in the stem, and starts the vector search if she completes it."""
        cdef int row = self.row, column
        if not self.untried[row]:
            self.row -= 1
            return
        column = lowest_bit(self.untried[row])
        self.untried[row] &= self.untried[row] - 1
        self.search.effort += STEM_EFFORT
        if not self.extend(row, column):
            return
        if row + 1 < self.stem_rows:
            self.row += 1
            self.untried[row + 1] = self.allowed[row + 1][row + 1]
        else:
            memcpy(self.search.board.allowed, self.allowed[row + 1], sizeof(self.allowed[0]))
            self.search.plant_root(self.stem, row + 1)

    cdef bint extend(self, int row, int column) noexcept nogil:
        """Adds a queen to the stem. Returns whether every later row still allows a square."""
        cdef:
            uint32_t* allowed = self.allowed[row + 1]
            const uint32_t* banned
            int earlier, later, n = self.n
        self.stem[row] = column
        memcpy(allowed, self.allowed[row], sizeof(self.allowed[0]))
        place_queen(&self.search.board, allowed, row, column)
        for earlier in range(row):
            banned = self.by_two[row - earlier][wrapped(column - self.stem[earlier], n)]
            for later in range(row + 1, n):
                allowed[later] &= ~rotated(banned[later - earlier], self.stem[earlier], n)
        for later in range(row + 1, n):
            allowed[later] &= ~rotated(self.by_one[later - row], column, n)
            if not allowed[later]:
                return False
        return True

    cdef void ban_lesser(self, int second, int third) noexcept:
        """Works out the bans for solutions that start 0, `second`, `third`."""
        cdef:
            Square image
            int number, column
        if second != self.second or third < self.third:
            memset(self.by_one, 0, sizeof(self.by_one))
            memset(self.by_two, 0, self.n * sizeof(self.by_two[0]))
            self.second, self.third = second, 0
            for number in range(8 * self.group.units):
                for column in range(second):
                    image = mapped(&self.group, Square(1, column), number)
                    self.by_one[image.row] |= 1u << image.column
        for column in range(self.third, third):
            for number in range(8 * self.group.units):
                self.ban_triple(
                    mapped(&self.group, Square(1, second), number),
                    mapped(&self.group, Square(2, column), number),
                )
        self.third = third

    cdef void ban_triple(self, Square a, Square b) noexcept:
        """Any two of (0, 0), a and b ban the third, wherever the three are moved to."""
        cdef int n = self.n
        for _ in range(3):
            self.by_two[a.row][a.column][b.row] |= 1u << b.column
            self.by_two[b.row][b.column][a.row] |= 1u << a.column
            a, b = (  # the same triple, as seen from a
                Square(wrapped(b.row - a.row, n), wrapped(b.column - a.column, n)),
                Square(wrapped(-a.row, n), wrapped(-a.column, n)),
            )
