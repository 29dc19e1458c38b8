# builds: avx512 avx2 portable
"""Counts half-turn solutions by the colour split; queens/engines/turns/half.py has the identity.

It needs each colour's number of placements on every set of rows and of columns. A search for
each pair of sets would repeat itself, so one search serves a *tile*: the pairs that agree except
in the outermost lines. Those lines are *free*, and their squares attack each other least.

The tile's other columns get their queens first, by a scalar search, which gives the *seeds*. The
rows follow from the centre outwards, LANES placements at a time. A free row is both skipped and
filled, so nearly every node of the search is a placement that the tile wants. Each dark one
adds 1 to its cell of a table, and each light one adds the opposite cell to the total.
"""

cimport cython
from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memset

from bits cimport bit_count, highest_bit, lowest_bit

from queens.kernels.control cimport Stop
from queens.kernels.memory cimport Arena

include "half_turn/squares.pxi"
include "half_turn/lists.pxi"

cdef enum:
    MAX_FREE_ROWS = 10
    DARK = 0
    LIGHT = 1


cdef struct Tile:
    int free_rows, free_columns  # how many
    uint32_t rows, columns  # the other lines that have dark queens


@cython.final
cdef class HalfTurnCounter:
    """Adds up dark x light over ranges of row sets and column sets. Bit i of a set is line i."""

    cdef Arena arena
    cdef Stop stop
    cdef int n, lines, most_free_rows, most_free_columns
    cdef Row* geometry[2]  # [colour][row]
    cdef uint32_t* children[MAX_LINES]  # for each row, the placements just given a queen there
    cdef uint32_t* waiting[MAX_LINES]
    cdef uint32_t* seeds
    cdef uint32_t* table  # [dark's free rows][the free columns that it leaves]
    cdef size_t table_width
    cdef uint64_t placed[1 << MAX_FREE_ROWS]  # what each row of the table adds up to
    cdef uint64_t total_low, total_high

    # The search of one colour in one tile.
    cdef Tile tile
    cdef int colour, weight
    cdef uint32_t needed_rows, needed_columns, allowed_rows, seed_rows
    cdef size_t seed_count
    cdef uint32_t empty[MAX_WORDS]  # the placement with no queen
    cdef bint wanted[2 << MAX_FREE_ROWS]  # a heap, whose leaves are the sets of free rows

    def __cinit__(self, int n, int free_rows, int free_columns, Stop stop not None):
        """A tile has up to this many free lines, which changes the speed and no sum."""
        cdef int colour, row
        cdef size_t list_bytes = (n // 4 + 1) * STRIDE * 4
        if not 0 <= n <= 2 * MAX_LINES:
            raise ValueError(f"n must be from 0 to {2 * MAX_LINES}, not {n}")
        if not (0 <= free_rows <= MAX_FREE_ROWS and 0 <= free_columns <= FIELD):
            raise ValueError(f"no tile has {free_rows} free rows and {free_columns} free columns")
        self.arena, self.stop, self.n, self.lines = Arena(), stop, n, n // 2
        self.most_free_rows = min(free_rows, self.lines)
        self.most_free_columns = min(free_columns, self.lines)
        self.table = <uint32_t*>self.arena.take(
            4 << (self.most_free_rows + max(self.most_free_columns - 1, 0))
        )
        self.seeds = <uint32_t*>self.arena.take((2 * self.lines + 1) * list_bytes)
        for row in range(self.lines):
            self.children[row] = self.seeds + (2 * row + 1) * list_bytes // 4
            self.waiting[row] = self.seeds + (2 * row + 2) * list_bytes // 4
        for colour in range(2):
            self.geometry[colour] = <Row*>self.arena.zeros(self.lines * sizeof(Row))
            for row in range(self.lines):
                find_squares(self.geometry[colour] + row, n, colour, row)
            for row in range(self.lines):
                find_attacks(self.geometry[colour], self.lines, row)

    def count(self, rows, columns, bint complemented):
        """Returns the sum over A in the range `rows` and B <= A in `columns`, doubled if B < A.

        The dark queens stand on the rows A, and on the columns B or its complement.
        """
        cdef uint32_t a = rows.start, a_stop = rows.stop, b = columns.start, b_stop = columns.stop
        cdef uint32_t a_next
        if max(a_stop, b_stop) > 1u << self.lines:
            raise ValueError(f"a board of size {self.n} has no sets {rows} and {columns}")
        self.total_low = self.total_high = 0
        with nogil:
            while a < a_stop:
                a_next = min(a_stop, (a | first_bits(self.most_free_rows)) + 1)
                self.count_band(a, a_next, b, b_stop, first_bits(self.lines) if complemented else 0)
                a = a_next
        return (<object>self.total_high << 64) + self.total_low

    cdef int count_band(
        self, uint32_t a, uint32_t a_stop, uint32_t b, uint32_t b_stop, uint32_t flip
    ) except -1 nogil:
        """Cuts the column sets into tiles. The last are smaller, as B > A is wasted work."""
        cdef Tile* tile = &self.tile
        tile.free_rows = highest_bit(a ^ (a_stop - 1)) + 1 if a_stop - a > 1 else 0
        tile.rows = a & ~first_bits(tile.free_rows)
        b_stop = min(b_stop, ((a_stop - 1) | first_bits(max(self.most_free_columns - 2, 0))) + 1)
        while b < min(b_stop, a_stop):
            tile.free_columns = min(
                lowest_bit(b | (1u << self.most_free_columns)), highest_bit(b_stop - b)
            )
            tile.columns = (b ^ flip) & ~first_bits(tile.free_columns)
            self.count_tile(a, a_stop, b, flip)
            b += 1u << tile.free_columns
        return 0

    cdef int count_tile(
        self, uint32_t a, uint32_t a_stop, uint32_t b, uint32_t flip
    ) except -1 nogil:
        cdef:
            uint32_t sets = 1u << self.tile.free_rows, free, rows
            bint* leaves = self.wanted + sets
            bint straddles = b + (1u << self.tile.free_columns) > a
            int weight = 1 if straddles else 2
        self.table_width = 1u << max(self.tile.free_columns - 1, 0)
        for free in range(sets):
            rows, self.placed[free] = self.tile.rows | free, 0
            leaves[free] = max(a, b) <= rows < a_stop and self.has_balance(rows)
            if leaves[free]:
                memset(self.table + free * self.table_width, 0, 4 * self.table_width)
        self.prepare(DARK)
        self.choose_seed_rows(self.allowed_rows, 0)
        for free in range(sets):
            if self.placed[free] >> 31:  # a cell may yet be doubled
                with gil:
                    raise OverflowError("a row of the table has too many placements")
            leaves[free ^ (sets - 1)] = self.placed[free] > 0
            if self.placed[free] and straddles:
                self.weigh(self.table + free * self.table_width, self.tile.rows | free, b, flip)
        weight *= self.copies()
        self.prepare(LIGHT)
        self.weight = weight * self.copies()
        return self.choose_seed_rows(self.allowed_rows, 0)

    cdef inline bint has_balance(self, uint32_t rows) noexcept nogil:
        """On an odd board, light queens pair even lines with odd ones, so they need as many."""
        cdef uint32_t light = ~rows & first_bits(self.lines)
        return self.n % 2 == 0 or 2 * bit_count(light & 0x55555555) == bit_count(light)

    cdef inline int copies(self) noexcept nogil:
        """On an odd board the mirror keeps the colour, so a seed's first queen takes one side."""
        return 2 if self.n % 2 and self.needed_columns else 1

    cdef void weigh(
        self, uint32_t* cells, uint32_t a, uint32_t first, uint32_t flip
    ) noexcept nogil:
        """Doubles the cells with B < A, and clears those with B > A. B runs from `first`."""
        cdef size_t i, last = self.table_width - 1, order = 0 if flip else last
        cdef uint32_t b
        for i in range(self.table_width):
            b = first + 2 * i
            if b >> 1 == a >> 1 and self.tile.free_columns:
                b += (bit_count(b ^ flip) ^ bit_count(a)) & 1
            cells[i ^ order] *= (b < a) + (b <= a)

    cdef void prepare(self, int colour) noexcept nogil:
        cdef:
            uint32_t flip = first_bits(self.lines) if colour == LIGHT else 0, open
            const Row* squares
            int row, square
            size_t node
        self.colour = colour
        self.needed_rows = (self.tile.rows ^ flip) & ~first_bits(self.tile.free_rows)
        self.needed_columns = (self.tile.columns ^ flip) & ~first_bits(self.tile.free_columns)
        self.allowed_rows = self.needed_rows | first_bits(self.tile.free_rows)
        for node in range(first_bits(self.tile.free_rows), 0, -1):
            self.wanted[node] = self.wanted[2 * node] or self.wanted[2 * node + 1]
        memset(self.empty, 0, sizeof(self.empty))
        self.empty[0] = self.table_width - 1
        for row in range(self.lines):
            squares, open = self.geometry[colour] + row, 0
            for square in range(squares.squares):
                open |= (squares.column[square] < self.tile.free_columns) << square
            self.empty[(row + 1) // 2] |= open << (FIELD * ((row + 1) % 2))

    cdef int choose_seed_rows(self, uint32_t candidates, uint32_t chosen) except -1 nogil:
        """Searches from the seeds on each set of rows that adds candidates to those chosen."""
        cdef uint32_t row
        cdef int missing = bit_count(self.needed_columns) - bit_count(chosen)
        if not self.wanted[1]:
            return 0
        if missing == 0:
            self.seed_rows, self.seed_count = chosen, 0
            self.place_seeds(chosen, self.needed_columns, 0, self.empty)
            return self.descend(self.seeds, self.seed_count, self.lines, chosen)
        while bit_count(candidates) >= missing:
            row = candidates & -candidates
            candidates ^= row
            self.choose_seed_rows(candidates, chosen | row)
        return 0

    cdef int place_seeds(
        self, uint32_t rows, uint32_t columns, uint64_t diagonals, const uint32_t* placement
    ) except -1 nogil:
        cdef:
            uint32_t longer[MAX_WORDS]
            const Row* squares
            int word, square, row
            bint one_side = self.n % 2 and not diagonals
        if not rows:
            for word in range(self.lines // 2 + 1):
                self.seeds[word * STRIDE + self.seed_count] = placement[word]
            self.seed_count += 1
            if self.seed_count == LIST_SIZE:
                self.seed_count = 0
                self.descend(self.seeds, LIST_SIZE, self.lines, self.seed_rows)
            return 0
        self.stop.check()
        row = highest_bit(rows)
        squares = self.geometry[self.colour] + row
        for square in range(squares.squares):
            if squares.diagonals[square] & diagonals or (one_side and square % 2):
                continue
            if (columns >> squares.column[square]) & 1:
                for word in range(MAX_WORDS):
                    longer[word] = placement[word] & squares.leaves[word][square]
                self.place_seeds(
                    rows ^ (1u << row), columns ^ (1u << squares.column[square]),
                    diagonals | squares.diagonals[square], longer,
                )
        return 0

    cdef int descend(
        self, const uint32_t* placements, size_t count, int decided, uint32_t rows
    ) except -1 nogil:
        """Goes on from placements on `rows`. The rows from `decided` inwards get no more queens."""
        cdef uint32_t candidates = self.allowed_rows & ~rows & first_bits(decided)
        cdef uint32_t sets = 1u << self.tile.free_rows, leaf
        cdef int row
        if not count:
            return 0
        self.stop.check()
        while candidates:
            row = highest_bit(candidates)
            candidates ^= 1u << row
            if row >= self.tile.free_rows:
                return self.fill_row(placements, count, row, rows | (1u << row))
            leaf = sets | (rows & (sets - 1)) | (1u << row)
            if self.wanted[leaf >> row]:
                self.fill_row(placements, count, row, rows | (1u << row))
        if self.wanted[sets | (rows & (sets - 1))]:
            self.tally(placements, count, rows & (sets - 1))
        return 0

    cdef int fill_row(
        self, const uint32_t* parents, size_t count, int row, uint32_t rows
    ) except -1 nogil:
        cdef:
            const Row* squares = self.geometry[self.colour] + row
            uint32_t* waiting = self.waiting[row]
            uint32_t* children = self.children[row]
            size_t born = 0
        while count:
            if born + count > LIST_SIZE:
                self.descend(children, born, row, rows)
                born = 0
            # The outermost rows take most of the time, and a constant unrolls their words.
            if row == 0:
                count = take_first_squares(squares, 0, parents, count, waiting, children, &born)
            elif row == 1:
                count = take_first_squares(squares, 1, parents, count, waiting, children, &born)
            elif row == 2:
                count = take_first_squares(squares, 2, parents, count, waiting, children, &born)
            elif row == 3:
                count = take_first_squares(squares, 3, parents, count, waiting, children, &born)
            else:
                count = take_first_squares(squares, row, parents, count, waiting, children, &born)
            parents = waiting
        return self.descend(children, born, row, rows)

    cdef void tally(self, const uint32_t* placements, size_t count, uint32_t free) noexcept nogil:
        cdef uint64_t found
        if self.colour == DARK:
            self.placed[free] += count
            count_in_cells(self.table + free * self.table_width, placements, count)
            return
        free ^= first_bits(self.tile.free_rows)
        found = self.weight * sum_opposite_cells(
            self.table + free * self.table_width, self.table_width - 1, placements, count
        )
        self.total_low += found
        self.total_high += self.total_low < found
