# A search that can be paused: each call works for some milliseconds and returns what it found.

cimport cython
from libc.stdint cimport int8_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy

from lines cimport MAX_ROWS, Square
from vector cimport SMALLEST_ELEMENT

from queens.kernels.memory cimport Buffer, Rows
from queens.kernels.remainder cimport Remainder

cdef enum:
    QUEENS_PER_CALL = 1 << 21
    FOUND_BYTES = LEVEL_WORDS * MAX_ROWS


cdef int require_prefix(bytes prefix, int n, int shortest) except -1:
    if len(prefix) > n or max(prefix, default=-1) >= n:
        raise ValueError(f"{list(prefix)} is not a prefix on a board of size {n}")
    if len(prefix) < shortest:
        raise ValueError("a search for least members needs a longer prefix")
    return 0


@cython.final
cdef class Search:
    """Finds the solutions that start with a prefix, in lexicographic order.

    With `least`, only the least of each class under the eight symmetries. Without `pruned` it is
    the textbook search, which tries every unattacked square, and `placed` is then its profile.
    """

    cdef Buffer memory
    cdef Level* levels
    cdef Board board
    cdef bint least, pruned
    cdef uint32_t banned[MAX_ROWS]  # squares, by row
    cdef int8_t prefix[MAX_ROWS]
    cdef int row
    cdef uint64_t placed_by_row[MAX_ROWS]
    cdef uint64_t effort  # queens placed since the start
    cdef size_t first_width
    cdef Paths* paths
    cdef uint8_t* found
    cdef uint8_t* inverses  # for the test for least members
    cdef size_t found_size, delivered
    cdef uint64_t represented  # the solutions that `found` stands for

    def __cinit__(self, int n, bint least=False, bint pruned=True, str variant="plain"):
        if not 0 <= n <= MAX_ROWS:
            raise ValueError(f"n must be from 0 to {MAX_ROWS}, not {n}")
        if variant not in ("plain", "torus", "superqueens"):
            raise ValueError(f"there is no {variant} variant")
        self.memory = Buffer()
        self.levels = <Level*>self.memory.reserve(
            (n + 1) * sizeof(Level) + sizeof(Paths) + 2 * FOUND_BYTES
        )
        self.paths = <Paths*>(self.levels + n + 1)
        self.found = <uint8_t*>(self.paths + 1)
        self.inverses = self.found + FOUND_BYTES
        self.board.n, self.board.column_bits = n, 4 if n <= 16 else 5
        self.board.wraps, self.board.knights = variant == "torus", variant == "superqueens"
        self.board.element = SMALLEST_ELEMENT if n <= 16 and not self.board.wraps else 4
        self.least, self.pruned, self.row = least, pruned, -1

    def keep_to(self, Remainder rest not None, solution):
        """Later starts find only the board's completions. `solution` holds its given queens."""
        cdef int row, column, n = self.board.n
        if rest.n != n:
            raise ValueError(f"the board must be of size {n}, not {rest.n}")
        for row in range(n):
            self.banned[row] = 0
            for column in range(n):
                if not (rest.permits(Square(row, column)) or solution[row] == column):
                    self.banned[row] |= 1u << column

    def start(self, bytes prefix not None, size_t wanted=MOST_NODES):
        """`wanted` is a hint: asked for few solutions, the search starts narrow and widens."""
        cdef int row, n = self.board.n
        require_prefix(prefix, n, min(n, 2 if prefix[:1] == b"\0" else 1) if self.least else 0)
        for row in range(n):
            self.board.allowed[row] = whole_row(n) & ~self.banned[row]
        if self.least and n:
            ban_greater(&self.board, <const int8_t*><const char*>prefix)
        for row in range(len(prefix)):
            place_queen(&self.board, self.board.allowed, row, prefix[row])
        self.effort, self.first_width = 0, max(wanted, 1)
        self.plant_root(<const int8_t*><const char*>prefix, len(prefix))

    cdef void plant_root(self, const int8_t* prefix, int fixed_rows) noexcept nogil:
        """Starts below a prefix, whose queens have been placed in `board.allowed`."""
        cdef:
            Board* board = &self.board
            Level* root = &self.levels[fixed_rows]
            uint32_t free = whole_row(board.n), left = 0, right = 0
            int row
        memcpy(self.prefix, prefix, fixed_rows)
        board.fixed_rows = self.row = fixed_rows
        board.allowed[board.n] = board.allowed_below[board.n] = 0
        for row in range(board.n - 1, fixed_rows - 1, -1):
            board.allowed_below[row] = board.allowed[row + 1] | board.allowed_below[row + 1]
        root.size = root.expanded = self.found_size = self.delivered = 0
        for row in range(fixed_rows):
            if not (board.allowed[row] >> prefix[row]) & 1:
                return
            free ^= 1u << prefix[row]
            if board.wraps:  # where the look-ahead needs to know which diagonals are filled
                left |= rotated(1u << prefix[row], fixed_rows - row, board.n)
                right |= rotated(1u << prefix[row], board.n - fixed_rows + row, board.n)
        root.free[0], root.left[0], root.right[0] = free, left, right
        root.open[0] = board.allowed[fixed_rows]
        root.size = root.open[0] != 0 or fixed_rows == board.n

    @property
    def finished(self):
        return self.row < self.board.fixed_rows and self.delivered == self.found_size

    @property
    def placed(self):
        """Queens placed in each row, over all the prefixes so far and below them."""
        return [self.placed_by_row[row] for row in range(self.board.n)]

    def count(self):
        """Searches on, and returns the number of solutions passed, images included."""
        cdef uint64_t total = 0, until = self.effort + QUEENS_PER_CALL  # so no total can wrap
        with nogil:
            while self.find_more(until, False):
                total += self.represented
                self.delivered = self.found_size
        return total

    def fill(self, rows):
        """Searches on, writing solutions into an int8 array of n columns. Returns how many."""
        cdef:
            Rows to = Rows(rows, True)
            size_t count, written = 0, n = self.board.n
            uint64_t until = self.effort + QUEENS_PER_CALL
        to.require(n, 1)
        with nogil:
            while written < to.count and (
                self.delivered < self.found_size or self.find_more(until, True)
            ):
                count = min(to.count - written, self.found_size - self.delivered)
                memcpy(to.data + written * n, self.found + self.delivered * n, count * n)
                written += count
                self.delivered += count
        return written

    cdef bint find_more(self, uint64_t until, bint listed) noexcept nogil:
        """Runs to the next lot of solutions. False if the search ended or the effort is spent."""
        cdef:
            Level* level
            size_t width, placed, widest = STEP_BYTES // self.board.element
        while self.row >= self.board.fixed_rows and self.effort < until:
            level = &self.levels[self.row]
            if level.expanded >= level.size:
                self.row -= 1
            elif self.row == self.board.n:
                self.collect(listed)
                self.row -= 1
                return True
            else:
                # Widening with the effort so far keeps the overshoot a small share of it.
                width = min(widest, self.first_width + self.effort // 128)
                placed = expand(&self.board, self.row, level, width, self.pruned)
                self.placed_by_row[self.row] += placed
                self.effort += placed
                self.row += 1
        return False

    cdef void collect(self, bint listed) noexcept nogil:
        """Takes the last level's solutions: their number, and if `listed` their rows."""
        cdef:
            int n = self.board.n
            bint least = self.least and n > 1
        self.paths.count = self.represented = self.levels[n].size
        if listed or (least and self.prefix[0]):  # the corner's bans leave no tie to settle
            trace_paths(self.paths, &self.board, self.levels, self.prefix)
        if least:
            self.represented = keep_least(
                self.found, self.paths, n, self.prefix[0], listed, self.inverses
            )
        elif listed:
            write_rows(self.found, self.paths, 0, self.paths.count, n)
        self.found_size, self.delivered = self.paths.count, 0
