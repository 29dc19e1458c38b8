"""A Markov chain whose solutions are uniform.

A state gives each free row a free column. Its energy is the number of pairs that share a diagonal,
plus one for each queen on a closed diagonal or a blocked square. A move swaps two rows' columns,
and if it raises the energy by k it is accepted with chance heat^k. So all states of energy 0, the
solutions, have one weight.

The state is looked at after each pass, and a look that finds a solution is a visit. Successive
visits form a chain of their own, which is uniform in the long run. The first moments at which the
energy falls to 0 do not.

Nearly every move is refused, so a refusal takes no random number: a pass pairs rows at one random
distance, and the number of moves until the next that may raise the energy is drawn in one go.
"""

cimport cython
from libc.stdint cimport int16_t, int32_t, int64_t, uint8_t, uint64_t
from libc.string cimport memset

from bits cimport unlikely
from chance cimport random_below, random_bits, random_fraction, start_stream
from lines cimport DIFFERENCES, LINES_PER_SIDE, SUMS, Square, line_through

from queens.kernels.control cimport Stop
from queens.kernels.memory cimport Arena, Rows
from queens.kernels.remainder cimport Remainder, solution_rows

cdef enum:
    MOST_DOUBLINGS = 30
    ONE_MOVE_PASSES = 8  # one pass in this many


@cython.final
cdef class Chain:
    """One thread's chain on a board with at least two free rows."""

    cdef Remainder rest
    cdef Stop stop
    cdef Arena memory
    cdef int32_t* columns  # by a free row's place
    cdef uint8_t* blocked  # whether that row's queen is on a blocked square
    cdef int16_t* sums  # the queens on each diagonal, and one more if it is closed
    cdef int16_t* differences
    cdef int energy
    cdef uint64_t random
    cdef double heat
    cdef int calm  # moves left before the next that may raise the energy
    cdef int doublings
    cdef double stays_calm[MOST_DOUBLINGS]  # the chance of 2^k calm moves in a row

    def __cinit__(self, Remainder rest not None, double heat, Stop stop not None):
        cdef:
            double chance = 1 - heat
            int16_t* lines
        if rest.size < 2 or rest.n >= 1 << 15 or not 1e-7 <= heat < 1:
            raise ValueError("a chain needs two free rows, n below 2^15 and a heat below 1")
        self.rest, self.heat, self.stop, self.memory = rest, heat, stop, Arena()
        self.columns = <int32_t*>self.memory.take(rest.size * sizeof(int32_t))
        self.blocked = <uint8_t*>self.memory.take(rest.size)
        lines = <int16_t*>self.memory.take(LINES_PER_SIDE * rest.n * sizeof(int16_t))
        self.sums = lines + line_through(Square(0, 0), SUMS, rest.n)
        self.differences = lines + line_through(Square(0, 0), DIFFERENCES, rest.n)
        while chance > 1e-16:  # a random fraction is never less
            self.stays_calm[self.doublings] = chance
            self.doublings += 1
            chance *= chance

    def draw(self, uint64_t seed, uint64_t stream, int64_t gap, int64_t most_passes, solutions):
        """Starts afresh, and fills the free rows of these solutions from every `gap`-th visit.

        Returns the number of passes made, or None if `most_passes` were too few.
        """
        cdef:
            Rows rows = Rows(solutions, True)
            int64_t* to = solution_rows(rows, self.rest)
            int64_t passes = 0, wanted = 2 * gap  # the first gap forgets the start
            size_t found = 0
            int i
        with nogil:
            self.random = start_stream(seed, stream)
            self.scatter()
            while found < rows.count and passes < most_passes:
                self.stop.check()
                if self.rest.blocked_count:
                    self.make_pass(True)
                else:
                    self.make_pass(False)
                passes += 1
                wanted -= self.energy == 0
                if wanted == 0:
                    for i in range(self.rest.size):
                        to[found * rows.width + self.rest.free[i]] = self.columns[i]
                    found, wanted = found + 1, gap
        return passes if found == rows.count else None

    cdef void scatter(self) noexcept nogil:
        """Goes to a random permutation."""
        cdef:
            int i, other, line, row, column, n = self.rest.n, size = self.rest.size
            int first = line_through(Square(0, 0), SUMS, n)
        for line in range(first, LINES_PER_SIDE * n):
            self.sums[line - first] = self.rest.closed[line]
        memset(self.columns, 0, size * sizeof(int32_t))
        for i in range(size):
            other = random_below(&self.random, i + 1)
            self.columns[i] = self.columns[other]
            self.columns[other] = self.rest.free[size + i] - n
        self.energy = 0
        for i in range(size):
            row, column = self.rest.free[i], self.columns[i]
            self.blocked[i] = self.rest.blocks(Square(row, column))
            self.energy += self.sums[row + column] + self.differences[row - column]
            self.energy += self.blocked[i]
            self.load(row, column, 1)
        self.calm = self.calm_moves()

    cdef inline void make_pass(self, bint any_blocked) noexcept nogil:
        """Offers each queen a swap with the one that is a fixed number of free rows further on."""
        cdef:
            size_t size = self.rest.size, moves = size, i, j
            ssize_t a, b, x, y  # the queens are at (a, x) and (b, y)
            int rise, allowed, calm = self.calm
            const int32_t* rows = self.rest.free
            const int32_t* columns = self.columns
            const int16_t* sums = self.sums
            const int16_t* differences = self.differences
            uint64_t bits = random_bits(&self.random)
        i = random_below(&self.random, size)
        j = i + 1 + (((bits >> 32) * (size - 1)) >> 32)
        j -= size if j >= size else 0
        if bits % ONE_MOVE_PASSES == 0:  # whole passes alone could keep a permutation's parity
            moves = 1
        while moves:
            a, b, x, y = rows[i], rows[j], columns[i], columns[j]
            rise = (
                sums[a + y] + sums[b + x] + differences[a - y] + differences[b - x]
                - (sums[a + x] + sums[b + y] + differences[a - x] + differences[b - y] - 4)
            )
            if any_blocked:
                rise -= self.blocked[i] + self.blocked[j]
            allowed = 0
            calm -= 1
            if unlikely(calm < 0):
                allowed, calm = self.allowed_rise(), self.calm_moves()
            if unlikely(rise <= allowed):
                self.try_swap(i, j, rise, allowed, any_blocked)
            i = 0 if i + 1 == size else i + 1
            j = 0 if j + 1 == size else j + 1
            moves -= 1
        self.calm = calm

    cdef inline void try_swap(
        self, size_t i, size_t j, int rise, int allowed, bint any_blocked
    ) noexcept nogil:
        """Adds to `rise` the terms that can only raise it, and swaps if it is still allowed."""
        cdef:
            int a = self.rest.free[i], b = self.rest.free[j]
            int x = self.columns[i], y = self.columns[j]
            bint first_blocked = any_blocked and self.rest.blocks(Square(a, y))
            bint second_blocked = any_blocked and self.rest.blocks(Square(b, x))
        # Two queens that attack each other do so after the swap too.
        rise += 2 * ((a + x == b + y) | (a - x == b - y)) + first_blocked + second_blocked
        if rise <= allowed:
            self.load(a, x, -1)
            self.load(b, y, -1)
            self.load(a, y, 1)
            self.load(b, x, 1)
            self.columns[i], self.columns[j] = y, x
            if any_blocked:
                self.blocked[i], self.blocked[j] = first_blocked, second_blocked
            self.energy += rise

    cdef inline void load(self, int row, int column, int queens) noexcept nogil:
        self.sums[row + column] += queens
        self.differences[row - column] += queens

    cdef inline int allowed_rise(self) noexcept nogil:
        """Returns k or more with chance heat^(k - 1)."""
        cdef:
            int rise = 1
            double chance = self.heat, drawn = random_fraction(&self.random)
        while drawn < chance:
            rise += 1
            chance *= self.heat
        return rise

    cdef inline int calm_moves(self) noexcept nogil:
        """Returns k or more with chance (1 - heat)^k. A logarithm would differ among machines."""
        cdef:
            int doubling, moves = 0
            double chance = 1, drawn = random_fraction(&self.random)
            double factors[2]
            bint longer
        factors[0] = 1
        for doubling in range(self.doublings - 1, -1, -1):
            factors[1] = self.stays_calm[doubling]
            longer = drawn < chance * factors[1]
            chance *= factors[longer]  # a branch would be mispredicted
            moves = 2 * moves + longer
        return moves
