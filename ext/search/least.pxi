# Finds the lexicographically least member of each class under the eight symmetries.
#
# An image's first entry is the distance of one of the four edge queens from one of its corners.
# So in a least member no edge queen is nearer a corner than the first row's, which the search
# enforces by banning squares. Only where one is equally near must images be compared.

from libc.stdint cimport int8_t, uint8_t, uint32_t

from images cimport compare_image
from lines cimport MAX_ROWS


cdef void ban_greater(Board* board, const int8_t* prefix) noexcept nogil:
    """Needs the first queen, and the second too if the first is in the corner."""
    cdef int row, n = board.n, first = prefix[0]
    cdef uint32_t edges = 1 | 1u << n - 1
    if first == 0 and n > 1:
        # The only rival is the transpose, whose second entry is the row of column 1's queen.
        for row in range(2, prefix[1] + 1):
            board.allowed[row] &= ~2u
    for row in range(first):
        board.allowed[row] &= ~edges
        board.allowed[n - 1 - row] &= ~edges
        board.allowed[n - 1] &= ~(1u << row | 1u << n - 1 - row)
    if 2 * first >= n:
        board.allowed[0] = 0


cdef inline int class_size(const uint8_t* solution, int n) noexcept nogil:
    """For a solution that passed `ban_greater`: its number of images, or 0 if one is less."""
    cdef:
        uint8_t inverse[MAX_ROWS]
        int row, order, equal = 1, first, far
    if n < 2:
        return 1
    first, far = solution[0], n - 1 - solution[0]
    if first == 0:
        return 8
    # Queens that would attack the first, or each other, rule out the reflections.
    if solution[n - 1] != far and solution[first] != n - 1 and solution[far] != 0:
        return 8
    for row in range(n):
        inverse[solution[row]] = row
    for row in range(3):  # the half turn and the two quarter turns
        order = compare_image[uint8_t](
            solution, <const uint8_t*>inverse if row else solution, n, row < 2, row != 1
        )
        if order < 0:
            return 0
        equal += order == 0
    return 8 // equal
