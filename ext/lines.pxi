# One numbering of the lines of an n x n board. queens/lines.py states the same one.
#
# Rows are 0 to n - 1 and columns n to 2n - 1. Then come the diagonals of equal row + column, from
# 2n, and those of equal row - column, around 5n.

cdef enum:
    ROWS, COLUMNS, SUMS, DIFFERENCES, DIRECTIONS
    LINES_PER_SIDE = 6  # times n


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
    """Where a row and a column meet, in either order."""
    return Square(min(line, other), max(line, other) - n)


cdef inline Square square_on(int line, int row, int n) noexcept nogil:
    """Where a column or a diagonal meets a row. It may be off the board."""
    if line < 2 * n:
        return Square(row, line - n)
    if line < 4 * n:
        return Square(row, line - 2 * n - row)
    return Square(row, row + 5 * n - line)
