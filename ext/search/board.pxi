# The geometry that a search runs on: how a queen attacks, and which squares each row allows.

from libc.stdint cimport uint32_t, uint64_t

from lines cimport MAX_ROWS


cdef struct Board:
    int n
    bint wraps  # the diagonals do, as on a torus
    bint knights  # a queen also moves as one
    int column_bits  # in a label
    int element  # the bytes that a node takes in each of a level's arrays
    int fixed_rows  # their queens are no nodes: what they attack is simply not allowed
    uint32_t allowed[MAX_ROWS + 1]  # by row
    uint32_t allowed_below[MAX_ROWS + 1]  # the columns that some later row allows


cdef inline uint32_t whole_row(int n) noexcept nogil:
    return (1ULL << n) - 1


cdef inline uint32_t rotated(uint32_t squares, int columns, int n) noexcept nogil:
    """A row's squares moved 0 to n columns up, round the edge."""
    cdef uint64_t moved = <uint64_t>squares << columns
    return (moved | (moved >> n)) & whole_row(n)


cdef void place_queen(const Board* board, uint32_t* allowed, int row, int column) noexcept nogil:
    """Takes the squares that a queen attacks out of the rows below her."""
    cdef:
        uint32_t queen = 1u << column, attacked
        int ahead, n = board.n
    for ahead in range(1, n - row):
        if board.wraps:
            attacked = rotated(queen, ahead, n) | rotated(queen, n - ahead, n)
        else:
            attacked = (queen << ahead) | (queen >> ahead)
        if board.knights and ahead < 3:
            attacked |= (queen << (3 - ahead)) | (queen >> (3 - ahead))
        allowed[row + ahead] &= ~(queen | attacked)
