# Finds the lexicographically least member of each class under the eight symmetries.
#
# An image's first entry is the distance of one of the four edge queens from one of its corners.
# So in a least member no edge queen is nearer a corner than the first row's, which the search
# enforces by banning squares. Only where one is equally near must images be compared.

from libc.stdint cimport int8_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy, memmove

from images cimport compare_image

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


cdef inline bint is_tied(const uint8_t* solution, int n) noexcept nogil:
    """Whether an image of a solution that passed `ban_greater` starts as it does.

    Queens that would attack the first, or each other, rule out the reflections.
    """
    cdef int first = solution[0], far = n - 1 - first
    return (first != 0) & (
        (solution[n - 1] == far) | (solution[first] == n - 1) | (solution[far] == 0)
    )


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
    uint8_t* solutions, size_t* count, int n, bint listed, uint8_t* inverses
) noexcept nogil:
    """Returns how many solutions the least members among these stand for.

    If `listed`, it drops the others and updates `count`. `inverses` has room for as many.
    """
    cdef:
        uint16_t tied[MOST_NODES]
        size_t i, row, start, ties = 0, dropped = 0, represented
        const uint8_t* solution
        uint8_t* inverse
        int images
    if n < 2:
        return count[0]
    for i in range(count[0]):
        tied[ties] = i
        ties += is_tied(solutions + i * n, n)
    for i in range(ties):
        solution, inverse = solutions + tied[i] * n, inverses + i * n
        for row in range(n // 4):  # the compiler unrolls the inner loop
            for start in range(4):
                inverse[solution[4 * row + start]] = 4 * row + start
        for row in range(n - n % 4, n):
            inverse[solution[row]] = row
    represented = 8 * (count[0] - ties)
    for i in range(ties):
        images = tied_class_size(solutions + tied[i] * n, inverses + i * n, n)
        represented += images
        tied[dropped] = tied[i]
        dropped += images == 0
    if listed:
        tied[dropped] = count[0]
        for i in range(dropped):
            start = (tied[i] + 1) * n
            memmove(solutions + start - (i + 1) * n, solutions + start, tied[i + 1] * n - start)
        count[0] -= dropped
    return represented
