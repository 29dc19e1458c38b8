# Finds the lexicographically least member of each class under the eight symmetries.
#
# An image's first entry is the distance of one of the four edge queens from one of its corners.
# So in a least member no edge queen is nearer a corner than the first row's, which the search
# enforces by banning squares. Only where one is equally near must images be compared.

from libc.stdint cimport int8_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy

from images cimport compare_image
from vector cimport LANES, first_lanes, mask_size, vec_lane_numbers, vec_pack, vec_splat

cdef extern from * nogil:
    uint64_t swap_bytes "__builtin_bswap64"(uint64_t word)


cdef void ban_greater(Board* board, const int8_t* prefix) noexcept nogil:
    """Needs the first queen, and the second too if the first is in the corner."""
    cdef int row, n = board.n, first = prefix[0]
    cdef uint32_t edges = 1 | (1u << (n - 1))
    if first == 0 and n > 1:
        # The only rival is the transpose, whose second entry is the row of column 1's queen.
        for row in range(2, prefix[1] + 1):
            board.allowed[row] &= ~2u
    for row in range(first):
        board.allowed[row] &= ~edges
        board.allowed[n - 1 - row] &= ~edges
        board.allowed[n - 1] &= ~((1u << row) | (1u << (n - 1 - row)))
    if 2 * first >= n:
        board.allowed[0] = 0


cdef inline size_t find_ties(uint32_t* tied, const Paths* paths, int n, int first) noexcept nogil:
    """Lists the solutions with an image that also starts at `first`. Returns how many.

    Queens that would attack the first, or each other, rule out the reflections.
    """
    cdef:
        size_t start = 0, ties = 0
        int far = n - 1 - first
        uint32_t lanes
    while start < paths.count:
        lanes = first_lanes(paths.count - start) & (
            are_on(paths, start, n - 1, far) | are_on(paths, start, first, n - 1)
            | are_on(paths, start, far, 0)
        )
        vec_pack(tied + ties, lanes, vec_lane_numbers() + vec_splat(start))
        ties += mask_size(lanes)
        start += LANES
    return ties


cdef inline void invert(uint8_t* inverse, const uint8_t* solution, size_t n) noexcept nogil:
    cdef size_t row
    if n < 8:
        for row in range(n):
            inverse[solution[row]] = row
        return
    for row in range((n - 1) // 8):
        invert_eight(inverse, solution, 8 * row)
    invert_eight(inverse, solution, n - 8)  # which may overlap the eight before


cdef inline void invert_eight(uint8_t* inverse, const uint8_t* solution, size_t row) noexcept nogil:
    cdef size_t i
    for i in range(8):
        inverse[solution[row + i]] = row + i


cdef inline uint64_t leading(const uint8_t* columns) noexcept nogil:
    """The first eight columns, as a number that sorts as they do."""
    cdef uint64_t word
    memcpy(&word, columns, 8)
    return swap_bytes(word)


cdef inline int tied_class_size(
    const uint8_t* solution, const uint8_t* inverse, int n
) noexcept nogil:
    """The number of a tied solution's images, or 0 if one is less."""
    cdef:
        uint64_t own, half, quarter, other_quarter, last_columns = (n - 1) * 0x0101010101010101ULL
        int turn, order, equal = 1
    if n >= 8:  # nearly always, eight columns decide, and with no branch to guess
        own, quarter = leading(solution), swap_bytes(leading(inverse + n - 8))
        half = last_columns - swap_bytes(leading(solution + n - 8))
        other_quarter = last_columns - leading(inverse)
        if (own != half) & (own != quarter) & (own != other_quarter):
            return 8 * (own < min(half, quarter, other_quarter))
    for turn in range(3):
        order = compare_image[uint8_t](
            solution, inverse if turn else solution, n, turn < 2, turn != 1
        )
        if order < 0:
            return 0
        equal += order == 0
    return 8 // equal


cdef size_t keep_least(
    uint8_t* to, Paths* paths, int n, int first, bint listed, uint8_t* inverses
) noexcept nogil:
    """Returns how many solutions the least members among these stand for. n is at least 2.

    If `listed`, it writes those members and leaves their number in `paths.count`. Both `to` and
    `inverses` have room for all the paths.
    """
    cdef:
        uint32_t tied[MOST_NODES]
        size_t i, start = 0, dropped = 0
        size_t ties = find_ties(tied, paths, n, first) if first else 0
        size_t represented = 8 * (paths.count - ties)
        int images
    # Each step has a loop of its own, since bytes just written are slow to read as words.
    for i in range(ties):
        write_rows(to + i * n, paths, tied[i], tied[i] + 1, n)
    for i in range(ties):
        invert(inverses + i * n, to + i * n, n)
    for i in range(ties):
        images = tied_class_size(to + i * n, inverses + i * n, n)
        represented += images
        tied[dropped] = tied[i]
        dropped += images == 0
    if listed:
        tied[dropped] = paths.count
        for i in range(dropped + 1):
            write_rows(to + (start - i) * n, paths, start, tied[i], n)
            start = tied[i] + 1
        paths.count -= dropped
    return represented
