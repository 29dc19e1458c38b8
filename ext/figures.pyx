# builds: avx2 portable
"""Lists the figures of constant width that touch the top and left edges of the board.

For each choice of k rows and k columns, up to symmetry, a search settles the diagonals and the
squares. The rows and columns fix three totals over the diagonals in use: of the sums, of the
differences, and of the squares of both.
"""

cimport cython
from libc.stdint cimport int64_t, uint32_t, uint64_t
from libc.string cimport memset

from bits cimport bit_count, highest_bit, lowest_bit
from lines cimport (
    COLUMNS, DIFFERENCES, DIRECTIONS, MAX_ROWS, ROWS, SUMS, images_of_pair, mirrored, next_subset,
    squares_of,
)

from queens.kernels.control cimport Watch
from queens.kernels.memory cimport Arena

include "figures/line_counts.pxi"

cdef enum:  # one of the board's symmetries is any sum of the first three
    FLIPS_ROWS = 1
    FLIPS_COLUMNS = 2
    TRANSPOSES = 4
    SYMMETRIES = 8


cdef struct Sketch:  # a figure in part; rows are by their place among the k
    uint32_t possible[MAX_ROWS]
    uint32_t certain[MAX_ROWS]
    uint64_t used[4]  # by direction: the lines that must have w squares
    uint64_t usable[4]


@cython.final
cdef class FigureSearch:
    """A search of the figures of one type, lowest first, that each call takes further."""

    cdef Arena memory
    cdef Watch watch
    cdef int n, k, w, depth, images
    cdef bint turned
    cdef uint64_t row_set, column_set
    cdef double share
    cdef int rows[MAX_ROWS]
    cdef int centre[4]  # this and the next are by direction
    cdef int total[4]  # of the used lines' distances from the centre
    cdef int square_total
    cdef Sketch* pending
    cdef int64_t* by_extent  # by height, width and symmetry
    cdef readonly bint finished
    cdef readonly double done

    def __cinit__(self, int n, int k, int w, bint turned, double choices, Watch watch not None):
        """`turned` imposes a half turn. `choices` sets of k rows hold the first row."""
        if not 1 <= w <= k <= n <= MAX_ROWS:
            raise ValueError(f"cannot search figures of type ({n}, {k}, {w})")
        self.memory, self.watch, self.n, self.k, self.w = Arena(), watch, n, k, w
        self.pending = <Sketch*>self.memory.take((k * k + 4 * n + 1) * sizeof(Sketch))
        self.by_extent = <int64_t*>self.memory.zeros(SYMMETRIES * (n + 1) ** 2 * sizeof(int64_t))
        self.turned = turned
        self.row_set, self.share = (1ULL << k) - 1, 2 / (choices * (choices + 1))

    def find(self, int64_t effort):
        """The next figure, as (row, mask of columns), or None if this much effort finds none."""
        cdef:
            int64_t until = self.watch.effort + effort
            bint found
        with nogil:
            found = self.find_next(until, self.n)
        if found:
            return [(self.rows[i], self.pending[self.depth].certain[i]) for i in range(self.k)]

    def count(self, int size):
        """Searches on until it has met every figure that fits a board of this size.

        Returns how many of those met each symmetry keeps, by (height, width, symmetry).
        """
        cdef int i, side = self.n + 1, most_height = min(size, self.n)
        with nogil:
            while self.find_next(1LL << 62, most_height):
                self.tally()
        return {
            (i // SYMMETRIES // side, i // SYMMETRIES % side, i % SYMMETRIES): self.by_extent[i]
            for i in range(side * side * SYMMETRIES)
            if self.by_extent[i]
        }

    cdef void tally(self) noexcept nogil:
        cdef:
            int height = highest_bit(self.row_set) + 1, width = highest_bit(self.column_set) + 1
            int64_t* kept = self.by_extent + (height * (self.n + 1) + width) * SYMMETRIES
            int symmetry
        kept[0] += self.images
        if self.images < SYMMETRIES:  # or else not even its rows and columns are symmetric
            for symmetry in range(1, SYMMETRIES):
                if self.is_kept_by(symmetry, height, width):
                    kept[symmetry] += self.images

    cdef bint is_kept_by(self, int symmetry, int height, int width) noexcept nogil:
        """Whether the figure just found is its own image, once that is moved to the corner."""
        cdef:
            uint32_t by_row[MAX_ROWS]
            uint32_t squares
            int i, row, column
        memset(by_row, 0, sizeof(by_row))
        for i in range(self.k):
            by_row[self.rows[i]] = self.pending[self.depth].certain[i]
        for i in range(self.k):
            squares = by_row[self.rows[i]]
            while squares:
                row, column = self.rows[i], lowest_bit(squares)
                squares &= squares - 1
                if symmetry & FLIPS_ROWS:
                    row = height - 1 - row
                if symmetry & FLIPS_COLUMNS:
                    column = width - 1 - column
                if symmetry & TRANSPOSES:
                    row, column = column, row
                if not (by_row[row] >> column) & 1:
                    return False
        return True

    cdef int find_next(self, int64_t until, int most_height) except -1 nogil:
        """Whether it found a figure. None is wider than it is high."""
        cdef Sketch* sketch
        while self.watch.effort < until and not self.row_set >> most_height:
            self.watch.spend(10 * self.k * self.w)
            if not self.depth:
                self.next_lines()
                continue
            sketch = self.pending + self.depth - 1
            if not (self.settle(sketch) and self.can_add_up(sketch)):
                self.depth -= 1
            elif self.branch(sketch):
                self.depth += 1
            else:
                self.depth -= 1
                return True
        return False

    cdef void next_lines(self) noexcept nogil:
        cdef:
            uint64_t rows = self.row_set, columns = self.column_set, first = (1ULL << self.k) - 1
            uint64_t flipped_rows, flipped_columns
        if not columns:
            columns = first
        elif columns < rows:
            columns = (next_subset(columns >> 1) << 1) | 1
        else:
            rows, columns = (next_subset(rows >> 1) << 1) | 1 if rows > 1 else 1ULL << self.n, first
        self.row_set, self.column_set, self.finished = rows, columns, rows >> self.n != 0
        self.done += self.share
        self.watch.done = self.done
        flipped_rows = mirrored(rows, highest_bit(rows) + 1)
        flipped_columns = mirrored(columns, highest_bit(columns) + 1)
        self.images = images_of_pair(rows, flipped_rows, columns, flipped_columns)
        if self.turned and (rows != flipped_rows or columns != flipped_columns):
            self.images = 0
        if self.images and not self.finished:
            self.start_sketch(rows, columns)

    cdef void start_sketch(self, uint64_t rows, uint64_t columns) noexcept nogil:
        cdef:
            int i, direction, k = self.k, last = self.n - 1
            int row_total = power_sums(rows, 0, 0, 0, 1).least
            int column_total = power_sums(columns, 0, 0, 0, 1).least
        # A difference's bit is column - row + last.
        self.total[SUMS] = row_total + column_total
        self.total[DIFFERENCES] = column_total - row_total + k * last
        self.square_total = (
            2 * (power_sums(rows, 0, 0, 0, 2).least + power_sums(columns, 0, 0, 0, 2).least)
            + 2 * last * (column_total - row_total) + k * last * last
        )
        for direction in range(SUMS, DIRECTIONS):
            self.centre[direction] = i = (2 * self.total[direction] + k) // (2 * k)
            self.square_total += k * i * i - 2 * i * self.total[direction]
            self.total[direction] -= k * i
            self.pending.used[direction] = 0
        self.pending.used[COLUMNS], self.depth = columns, 1
        for i in range(k):
            self.rows[i] = lowest_bit(rows)
            rows &= rows - 1
            self.pending.possible[i], self.pending.certain[i] = columns, 0

    cdef bint settle(self, Sketch* sketch) noexcept nogil:
        if self.w == 2:
            return self.settle_with(sketch, 2)
        if self.w == 3:
            return self.settle_with(sketch, 3)
        return self.settle_with(sketch, self.w)

    cdef inline bint settle_with(self, Sketch* sketch, int w) noexcept nogil:
        """Draws every conclusion that single lines allow. False if they contradict each other."""
        cdef int changed, direction = SUMS, quiet = 0
        while quiet < DIRECTIONS:
            if direction == ROWS:
                changed = self.settle_rows(sketch)
            else:
                changed = self.settle_lines(sketch, direction, w)
            if changed < 0:
                return False
            quiet = 0 if changed else quiet + 1
            direction = (direction + 1) % DIRECTIONS
        return True

    cdef inline int settle_rows(self, Sketch* sketch) noexcept nogil:
        """Returns whether anything changed, or -1."""
        cdef int i, possible, certain, changed = False
        for i in range(self.k):
            possible, certain = bit_count(sketch.possible[i]), bit_count(sketch.certain[i])
            if possible < self.w or certain > self.w:
                return -1
            changed |= (possible == self.w) != (certain == self.w)
            if possible == self.w:
                sketch.certain[i] = sketch.possible[i]
            elif certain == self.w:
                sketch.possible[i] = sketch.certain[i]
        return changed

    cdef inline int settle_lines(self, Sketch* sketch, int direction, int w) noexcept nogil:
        cdef:
            uint64_t possible[MAX_ROWS + 1]
            uint64_t certain[MAX_ROWS + 1]
            uint64_t used, usable, forced, closed
            int i, row, k = self.k, n = self.n
        count_lines(possible, sketch.possible, self.rows, k, w, direction, n)
        usable = possible[w - 1]
        if bit_count(usable) < k:
            return -1
        count_lines(certain, sketch.certain, self.rows, k, w, direction, n)
        used = sketch.used[direction] | certain[0]
        if certain[w] or used & ~usable or bit_count(used) > k:
            return -1
        if bit_count(used) == k:
            usable = used
        elif bit_count(usable) == k:
            used = usable
        sketch.used[direction], sketch.usable[direction] = used, usable
        forced = used & ~possible[w] & ~certain[w - 1]
        closed = (possible[0] & ~usable) | (certain[w - 1] & possible[w])
        if not forced | closed:
            return False
        for i in range(k):
            row = self.rows[i]
            sketch.certain[i] |= sketch.possible[i] & squares_of(forced, direction, row, n)
            sketch.possible[i] &= sketch.certain[i] | ~squares_of(closed, direction, row, n)
        return True

    cdef bint can_add_up(self, const Sketch* sketch) noexcept nogil:
        cdef:
            int direction, count, least = 0, most = 0
            uint64_t used, optional
            Range sums
        for direction in range(SUMS, DIRECTIONS):
            used = sketch.used[direction]
            optional = sketch.usable[direction] & ~used
            count = self.k - bit_count(used)
            sums = power_sums(used, optional, count, self.centre[direction], 1)
            if not sums.least <= self.total[direction] <= sums.most:
                return False
            sums = power_sums(used, optional, count, self.centre[direction], 2)
            least, most = least + sums.least, most + sums.most
        return least <= self.square_total <= most

    cdef bint branch(self, Sketch* without) noexcept nogil:
        """Makes the next sketch, with a line or square that this one then lacks, if any is open."""
        without[1] = without[0]
        # Queens are few for their lines, so for them the squares settle more.
        return self.w > 1 and self.choose_line(without + 1, without) or self.choose_square(
            without + 1, without
        )

    cdef bint choose_line(self, Sketch* chosen, Sketch* without) noexcept nogil:
        """The outermost open diagonal, which bears most on the totals."""
        cdef:
            int i, direction, line, farthest = -1, best_direction = SUMS, best = 0
            uint64_t optional, lines
        for direction in range(SUMS, DIRECTIONS):
            optional = without.usable[direction] & ~without.used[direction]
            for i in range(2 if optional else 0):
                line = highest_bit(optional) if i else lowest_bit(optional)
                if abs(line - self.centre[direction]) > farthest:
                    farthest = abs(line - self.centre[direction])
                    best_direction, best = direction, line
        if farthest < 0:
            return False
        lines = 1ULL << best
        if self.turned:  # the lines in use are then symmetric about their mean
            line = 2 * self.centre[best_direction] + 2 * self.total[best_direction] // self.k - best
            lines |= 1ULL << line
        chosen.used[best_direction] |= lines
        for i in range(self.k):
            without.possible[i] &= ~squares_of(lines, best_direction, self.rows[i], self.n)
        return True

    cdef bint choose_square(self, Sketch* chosen, Sketch* without) noexcept nogil:
        """The first of the row with the fewest that are open."""
        cdef:
            int i, _, spare, best = -1, fewest = MAX_ROWS + 1
            uint32_t square
        for i in range(self.k):
            spare = bit_count(without.possible[i] ^ without.certain[i])
            if 0 < spare < fewest:
                best, fewest = i, spare
        if best < 0:
            return False
        square = without.possible[best] ^ without.certain[best]
        square &= -square
        for _ in range(1 + self.turned):
            chosen.certain[best] |= square
            without.possible[best] &= ~square
            best, square = self.k - 1 - best, mirrored(square, highest_bit(self.column_set) + 1)
        return True
