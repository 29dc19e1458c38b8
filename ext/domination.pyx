# builds: avx2 portable
"""Dominating sets, found from the rows and columns that they leave empty.

The squares where those cross must be covered along diagonals. Any of them that share no diagonal
need one each, and k queens have only 2k. That rules out nearly every choice of empty lines at
once. For the rest, a search takes an uncovered square and tries each queen that could cover it.
"""

cimport cython
from libc.stdint cimport uint32_t, uint64_t

from bits cimport bit_count, lowest_bit
from lines cimport (
    DIFFERENCES, MAX_ROWS, SUMS, Square, images_of_pair, lines_of, mirrored, next_subset,
    squares_of,
)

from queens.kernels.control cimport Watch

cdef extern from *:
    const uint64_t EVEN_LINES "0x5555555555555555ULL"


cdef struct Diagonals:
    uint64_t sums, differences


cdef struct Unused:  # the rows and columns that still need a queen
    uint64_t rows, columns, mirrored_columns


cdef inline uint64_t take_free(Diagonals* taken, uint64_t squares, int row, int n) noexcept nogil:
    """Returns those of a row's squares that are on no taken diagonal, and takes theirs."""
    squares &= ~squares_of(taken.sums, SUMS, row, n)
    squares &= ~squares_of(taken.differences, DIFFERENCES, row, n)
    taken.sums |= lines_of(squares, SUMS, row, n)
    taken.differences |= lines_of(squares, DIFFERENCES, row, n)
    return squares


cdef inline int queens_needed(uint64_t sums) noexcept nogil:
    """Returns a lower bound on the queens that cover one square on each of these diagonals.

    A queen covers at most two of those squares, and they are of one colour.
    """
    return (bit_count(sums & EVEN_LINES) + 1) // 2 + (bit_count(sums & ~EVEN_LINES) + 1) // 2


@cython.final
cdef class DominationSearch:
    """Counts the dominating sets of k queens, on a board where there is no smaller one."""

    cdef Watch watch
    cdef int n, k, empty_count, fewest_empty, most_empty
    cdef bint independent, first_only
    cdef uint64_t everywhere, empty_columns
    cdef int empty_rows[MAX_ROWS]  # from the outside in, where squares share the fewest diagonals
    cdef Unused occupied
    cdef uint32_t tried[2][2 * MAX_ROWS]  # by diagonal: the rows of its squares that are ruled out
    cdef Square chosen[MAX_ROWS]
    cdef uint64_t found
    cdef readonly list example

    def __cinit__(self, int n, int k, bint independent, Watch watch not None):
        if not 1 <= k <= n <= MAX_ROWS:
            raise ValueError(f"cannot search {k} queens on a board of size {n}")
        self.n, self.k, self.independent, self.watch = n, k, independent, watch
        self.everywhere = (1ULL << n) - 1
        self.fewest_empty, self.most_empty = n - k, n - k if independent else n - 1

    def run(self, int size, bint first_only, double share):
        """Counts the sets that leave `size` columns empty and no fewer rows, or the reverse."""
        cdef uint64_t columns = (1ULL << size) - 1
        if not self.fewest_empty <= size <= self.most_empty:
            return 0
        self.found, self.first_only = 0, first_only
        with nogil:
            while columns <= self.everywhere and not (first_only and self.found):
                if columns <= mirrored(columns, self.n):
                    self.empty_columns, self.empty_count = columns, 0
                    self.choose_rows(0, 0, Diagonals(0, 0))
                self.watch.spend(20)
                self.watch.done += share
                columns = next_subset(columns) if size else self.everywhere + 1
        return self.found

    cdef int choose_rows(self, int start, uint64_t rows, Diagonals apart) except -1 nogil:
        cdef:
            int place, row, n = self.n, lacking = bit_count(self.empty_columns) - self.empty_count
            Diagonals more
        self.watch.spend(20)
        if lacking <= 0:
            self.search_lines(rows)
        if self.empty_count < self.most_empty and not (self.first_only and self.found):
            for place in range(start, n - max(0, lacking - 1)):
                row, more = n - 1 - place // 2 if place & 1 else place // 2, apart
                take_free(&more, self.empty_columns, row, n)
                if queens_needed(more.sums) <= self.k:
                    self.empty_rows[self.empty_count] = row
                    self.empty_count += 1
                    self.choose_rows(place + 1, rows | (1ULL << row), more)
                    self.empty_count -= 1
        return 0

    cdef int search_lines(self, uint64_t rows) except -1 nogil:
        cdef:
            uint64_t columns = self.empty_columns, flipped = mirrored(columns, self.n)
            int images = images_of_pair(rows, mirrored(rows, self.n), columns, flipped)
        if images:
            self.occupied = Unused(
                self.everywhere ^ rows, self.everywhere ^ columns, self.everywhere ^ flipped
            )
            self.extend(self.k, self.occupied, Diagonals(0, 0), images)
        return 0

    cdef inline uint64_t rows_on(self, int side, int diagonal, Unused usable) noexcept nogil:
        """Returns the rows in which a queen may stand on a diagonal: of sums if `side` is 0."""
        cdef uint64_t rows = (
            (usable.columns << 32) >> (32 + diagonal - (self.n - 1)) if side
            else (usable.mirrored_columns << 32) >> (32 + self.n - 1 - diagonal)
        )
        return rows & usable.rows & ~self.tried[side][diagonal]

    cdef int extend(self, int left, Unused unused, Diagonals taken, int images) except -1 nogil:
        cdef:
            int i, row, column, options, fewest = 1 << 30, count = 0, n = self.n
            Diagonals apart = taken
            Unused usable = self.occupied
            uint64_t needy[MAX_ROWS]
            uint64_t rising, falling, best_rising = 0, best_falling = 0
            Square target = Square(0, 0)
            Square choices[2 * MAX_ROWS]
        self.watch.spend(40)
        for i in range(self.empty_count):
            needy[i] = take_free(&apart, self.empty_columns, self.empty_rows[i], n)
        if queens_needed(apart.sums ^ taken.sums) > left:
            return 0
        if left == 0:
            return self.keep(images)
        if bit_count(unused.rows) == left:
            usable.rows = unused.rows
        if bit_count(unused.columns) == left:
            usable.columns, usable.mirrored_columns = unused.columns, unused.mirrored_columns
        for i in range(self.empty_count):
            row = self.empty_rows[i]
            while needy[i]:
                column = lowest_bit(needy[i])
                needy[i] &= needy[i] - 1
                rising = self.rows_on(0, row + column, usable)
                falling = self.rows_on(1, column + n - 1 - row, usable)
                options = bit_count((rising << 32) | falling)
                if options < fewest:
                    fewest, best_rising, best_falling = options, rising, falling
                    target = Square(row, column)
                    if not options:
                        return 0
        if apart.sums == taken.sums:
            count = self.list_line(choices, unused, usable)
        while best_rising:
            row = lowest_bit(best_rising)
            best_rising &= best_rising - 1
            choices[count] = Square(row, target.row + target.column - row)
            count += 1
        while best_falling:
            row = lowest_bit(best_falling)
            best_falling &= best_falling - 1
            choices[count] = Square(row, target.column - target.row + row)
            count += 1
        return self.try_each(choices, count, left, unused, taken, images)

    cdef int list_line(self, Square* to, Unused unused, Unused usable) noexcept nogil:
        """Lists the squares of a row, or else a column, that needs a queen. Returns how many."""
        cdef:
            int along, count = 0
            Square square
        for along in range(self.n if unused.rows | unused.columns else 0):
            square = (
                Square(lowest_bit(unused.rows), along) if unused.rows
                else Square(along, lowest_bit(unused.columns))
            )
            to[count] = square
            count += (self.rows_on(0, square.row + square.column, usable) >> square.row) & 1
        return count

    cdef inline int try_each(
        self, const Square* choices, int count, int left, Unused unused, Diagonals taken, int images
    ) except -1 nogil:
        """Tries a queen on each choice, and then rules it out, so that no set is found twice."""
        cdef:
            int i, n = self.n
            Square queen
            Diagonals own
        for i in range(count):
            queen = self.chosen[left - 1] = choices[i]
            own = Diagonals(0, 0)
            take_free(&own, 1ULL << queen.column, queen.row, n)
            self.flip_tried(queen)
            if self.independent and (own.sums & taken.sums) | (own.differences & taken.differences):
                continue
            self.extend(
                left - 1,
                Unused(
                    unused.rows & ~(1ULL << queen.row),
                    unused.columns & ~(1ULL << queen.column),
                    unused.mirrored_columns & ~(1ULL << (n - 1 - queen.column)),
                ),
                Diagonals(taken.sums | own.sums, taken.differences | own.differences),
                images,
            )
        for i in range(count):
            self.flip_tried(choices[i])
        return 0

    cdef inline void flip_tried(self, Square square) noexcept nogil:
        self.tried[0][square.row + square.column] ^= 1u << square.row
        self.tried[1][square.column + self.n - 1 - square.row] ^= 1u << square.row

    cdef int keep(self, int images) except -1 nogil:
        if not self.found:
            with gil:
                self.example = sorted([(queen.row, queen.column) for queen in self.chosen[:self.k]])
        self.found += images
        return 0
