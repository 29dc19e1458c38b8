# One numbering of the lines of an n x n board. queens/lines.py states the same one.
#
# Rows are 0 to n - 1 and columns n to 2n - 1. Then come the diagonals of equal row + column, from
# 2n, and those of equal row - column, around 5n.

from libc.stdint cimport uint64_t

from bits cimport bit_count, lowest_bit

cdef enum:
    ROWS, COLUMNS, SUMS, DIFFERENCES, DIRECTIONS
    LINES_PER_SIDE = 6  # times n
    MAX_ROWS = 32  # where lines are bits of a mask


cdef struct Square:
    int row, column


cdef inline int line_through(Square square, int direction, int n) noexcept nogil:
    if direction == ROWS:
        return square.row
    if direction == COLUMNS:
        return n + square.column
    if direction == SUMS:
        return 2 * n + square.row + square.column
    return 5 * n + square.row - square.column


cdef inline Square crossing(int line, int other, int n) noexcept nogil:
    """Returns the square where a row and a column meet, in either order."""
    return Square(min(line, other), max(line, other) - n)


cdef inline Square square_on(int line, int row, int n) noexcept nogil:
    """Returns the square where a column or a diagonal meets a row. It may be off the board."""
    if line < 2 * n:
        return Square(row, line - n)
    if line < 4 * n:
        return Square(row, line - 2 * n - row)
    return Square(row, row + 5 * n - line)


# Up to n = 32, the lines of one direction also fit in a bit mask. These turn the mask of some
# squares of a row into the mask of their lines, and back.

cdef inline int mask_shift(int direction, int row, int n) noexcept nogil:
    return row if direction == SUMS else n - 1 - row if direction == DIFFERENCES else 0


cdef inline uint64_t lines_of(uint64_t squares, int direction, int row, int n) noexcept nogil:
    return squares << mask_shift(direction, row, n)


cdef inline uint64_t squares_of(uint64_t lines, int direction, int row, int n) noexcept nogil:
    return lines >> mask_shift(direction, row, n)


cdef inline uint64_t mirrored(uint64_t lines, int n) noexcept nogil:
    cdef uint64_t image = 0
    while lines:
        image |= 1ULL << (n - 1 - lowest_bit(lines))
        lines &= lines - 1
    return image


cdef inline uint64_t next_subset(uint64_t lines) noexcept nogil:
    """Returns the next greater mask with as many bits, which must be at least one."""
    cdef uint64_t carried = lines + (lines & -lines)
    return carried | ((lines ^ carried) >> (2 + lowest_bit(lines)))


cdef inline int images_of_pair(
    uint64_t rows, uint64_t mirrored_rows, uint64_t columns, uint64_t mirrored_columns
) noexcept nogil:
    """Returns the number of images of a row set and a column set under the eight symmetries.

    Only one pair of each class gets that number. The others get 0.
    """
    if rows > mirrored_rows or columns > mirrored_columns:
        return 0
    if bit_count(rows) - bit_count(columns) < <int>(rows < columns):
        return 0
    return 1 << (<int>(rows != mirrored_rows) + (columns != mirrored_columns) + (rows != columns))
