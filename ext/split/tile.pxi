# Sums one tile of the colour split: every tuple (A, C, U, V) from four short lists of sets.
# U and V are B and D, in the order that makes the colour with more queens the summed one:
#
#                 probes                  members
#     summed      rows A, columns U       rows C, columns V
#     counted     rows ~A, columns ~V     rows ~C, columns ~U
#
# For each A, the counted colour's fitting pairs are counted into the table, the table is
# weighted, and each fitting pair of the summed colour adds its cell to the total.

cimport cython
from libc.stdint cimport uint32_t, uint64_t
from libc.stdlib cimport free

from queens.kernels.control cimport Stop
from queens.kernels.memory cimport aligned, allocate


@cython.final
cdef class Tile:
    """Both colours' members, sieved. Any number of threads may sum a tile once it is loaded.

    It has `room` for so many members. A `traced` tile also keeps where their queens stand.
    """

    cdef void* allocation
    cdef readonly size_t room
    cdef Members memory
    cdef Sieve counted, summed
    cdef Geometry board
    cdef Lines a_lines
    cdef Axis c, u, v
    cdef int cell_size  # the least that is tried
    cdef tuple loaded  # owns the memory that the axes point into

    def __cinit__(self, size_t room, bint traced):
        self.room, self.counted, self.summed = room, Sieve(), Sieve()
        self.memory.streams = MEMBER_STREAMS if traced else TRACE
        self.memory.stride = odd_lines_for(room + 3 * BLOCK)
        self.allocation = allocate(4 * self.memory.streams * self.memory.stride)
        self.memory.words = <uint32_t*>aligned(self.allocation)

    def __dealloc__(self):
        free(self.allocation)

    @property
    def members(self):
        return self.counted.members.size + self.summed.members.size


@cython.final
cdef class TileCounter:
    """The working memory of one thread, kept from tile to tile."""

    cdef Colour counted, summed
    cdef Table table
    cdef Walker walker
    cdef Grouper grouper
    cdef Shares shares
    cdef Stop stop

    def __cinit__(self, Stop stop not None):
        self.counted, self.summed = Colour(stop, True), Colour(stop, False)
        self.table, self.walker, self.grouper = Table(), Walker(stop), Grouper(stop)
        self.stop = stop

    def load(
        self, Tile tile not None, tuple open_rows not None, tuple lines not None,
        bytes c, bytes u, bytes v, int cell_size, float counted_caution, float summed_caution,
    ):
        """Lists and sieves the tile's members. Returns False if it has no room for them.

        `open_rows` has a mask of each row's open squares, and `lines` the lines of A, C, U and V.
        The rest affects only the speed: `cell_size`, 1 or 2, is the smallest that the counts may
        fit, and the cautions say how hard to sieve (see grouping.pxi).
        """
        cdef:
            Sieve counted = tile.counted, summed = tile.summed
            size_t layer, u_stride, v_stride
        tile.loaded = None
        read_geometry(&tile.board, open_rows)
        read_lines(&tile.a_lines, lines[0], tile.board.n)
        read_lines(&tile.c.lines, lines[1], tile.board.n)
        read_lines(&tile.u.lines, lines[2], tile.board.n)
        read_lines(&tile.v.lines, lines[3], tile.board.n)
        read_sets(&tile.c, c)
        read_sets(&tile.u, u)
        read_sets(&tile.v, v)
        tile.cell_size = 1 if cell_size == 1 else 2
        self.table.lay_out(&tile.c, &tile.u, &tile.v, tile.cell_size)
        layer, u_stride, v_stride = self.table.layer, self.table.u_stride, self.table.v_stride
        counted.members = summed.members = tile.memory
        with nogil:
            self.counted.choose_lines(&tile.board, &tile.c.lines, &tile.u)
            if not self.counted.list_members(
                &counted.members, tile.room, &tile.c, &tile.u, layer, v_stride
            ):
                with gil:
                    return False
            summed.members.words += (counted.members.size + BLOCK - 1) // BLOCK * BLOCK
            self.summed.choose_lines(&tile.board, &tile.c.lines, &tile.v)
            if not self.summed.list_members(
                &summed.members, tile.room - counted.members.size, &tile.c, &tile.v, layer, u_stride
            ):
                with gil:
                    return False
            counted.weigh_diagonals(&tile.board, &tile.a_lines, &tile.v.lines)
            counted.build(self.grouper, counted_caution, self.stop)
            summed.weigh_diagonals(&tile.board, &tile.a_lines, &tile.u.lines)
            summed.build(self.grouper, summed_caution, self.stop)
        tile.loaded = c, u, v
        return True

    def add(self, Tile tile not None, total, bytes a, uint32_t weight, bint tallied):
        """Returns `total` plus the weighted sum of the tile over the sets `a`.

        A tuple weighs `weight` times its multiples, divided by the number of keys equal to C's.
        `tallied` says that many of the summed colour's pairs fit; it affects only the speed.
        """
        cdef Visit summing
        cdef Axis sets = self.begin(tile, a)
        summing.low, summing.high = total & 0xffffffffffffffff, total >> 64
        summing.tallied, summing.shares = tallied, NULL
        with nogil:
            self.sum_over_a(tile, &sets, weight, False, True, &summing)
        return (<object>summing.high << 64) | summing.low

    def share(self, Tile tile not None, bytes a, uint32_t weight, bint tallied):
        """Returns the same sum of a traced tile, and each square's share of it.

        The sum is made twice, with the colours in either role. That gives each colour's squares.
        """
        cdef:
            Visit summing
            Axis sets = self.begin(tile, a)
            bint swapped
        if tile.memory.streams != MEMBER_STREAMS:
            raise ValueError("the tile is not traced")
        self.shares, totals = self.shares or Shares(), []
        self.shares.clear_squares()
        for swapped in range(2):
            summing.low = summing.high = summing.tallied = 0
            summing.shares = self.shares.begin(tile.counted if swapped else tile.summed)
            with nogil:
                self.sum_over_a(tile, &sets, weight, swapped, tallied or not swapped, &summing)
                self.share_members(tile, swapped)
            if summing.high:  # no share is more than the sum
                raise OverflowError("a square's share of one tile does not fit in 64 bits")
            totals.append(summing.low)
        if totals[0] != totals[1]:
            raise ArithmeticError(f"the two colours give a tile the sums {totals}")
        return totals[0], self.shares.by_square(tile.board.n)

    cdef Axis begin(self, Tile tile, bytes a) except *:
        """Prepares to list the tile's probes, and returns the axis of the sets `a`."""
        cdef Axis sets
        if tile.loaded is None:
            raise ValueError("the tile is not loaded")
        sets.lines = tile.a_lines
        read_sets(&sets, a)
        return sets

    cdef int sum_over_a(
        self, Tile tile, const Axis* a, uint32_t weight, bint swapped, bint tallied_fill,
        Visit* summing,
    ) except -1 nogil:
        cdef:
            size_t i
            int cell_size, skipped = 0, patience = 0
            bint may_tie, tallied = summing.tallied
        self.counted.choose_lines(&tile.board, &tile.a_lines, &tile.v)
        self.summed.choose_lines(&tile.board, &tile.a_lines, &tile.u)
        if swapped:
            self.table.lay_out(&tile.c, &tile.v, &tile.u, tile.cell_size)
        else:
            self.table.lay_out(&tile.c, &tile.u, &tile.v, tile.cell_size)
        for i in range(a.size if tile.counted.blocks and tile.summed.blocks else 0):
            may_tie = a.keys[i] >= tile.c.keys[0]
            if i == 0 or may_tie != (a.keys[i - 1] >= tile.c.keys[0]):
                self.table.choose_weights(weight, may_tie)
                summing.factor = self.table.common_factor
            # Each overflow doubles the number of A's that do not try the smallest cells.
            cell_size, skipped = 2 if skipped > 0 else tile.cell_size, skipped - 1
            while not self.fill_table(tile, a, i, swapped, cell_size, tallied_fill):
                if cell_size == 1:
                    skipped, patience = patience // 4, 2 * patience + 1
                cell_size *= 2
                if cell_size > 4:
                    with gil:
                        raise OverflowError("a weighted table entry does not fit in 32 bits")
            patience //= 2 if cell_size == 1 else 1
            summing.fills, summing.cells = False, self.table.cells
            summing.cell_size = self.table.cell_size
            summing.tallied = tallied and summing.cell_size < 4
            self.visit(tile, a.sets[i], swapped, summing)
        return 0

    cdef int fill_table(
        self, Tile tile, const Axis* a, size_t i, bint swapped, int cell_size, bint tallied
    ) except -1 nogil:
        """For one set of A, ready to be summed. Returns whether the cells were large enough."""
        cdef Visit filling
        self.table.clear(cell_size)
        filling.fills, filling.cell_size, filling.cells = True, cell_size, self.table.cells
        filling.tallied, filling.shares = tallied and cell_size < 4, NULL
        self.visit(tile, a.sets[i], not swapped, &filling)
        return self.table.turn_and_weigh(a.keys[i])

    cdef int visit(self, Tile tile, uint32_t a, bint counted, Visit* visit) except -1 nogil:
        """Visits the fitting pairs of the counted colour, or else of the summed one."""
        if counted:
            return self.walker.walk(tile.counted, self.counted, a, visit)
        return self.walker.walk(tile.summed, self.summed, a, visit)

    cdef int share_members(self, Tile tile, bint counted) except -1 nogil:
        if counted:
            self.counted.choose_lines(&tile.board, &tile.c.lines, &tile.u)
            return self.shares.add_members(tile.counted, self.counted, &tile.c, self.table.layer)
        self.summed.choose_lines(&tile.board, &tile.c.lines, &tile.v)
        return self.shares.add_members(tile.summed, self.summed, &tile.c, self.table.layer)
