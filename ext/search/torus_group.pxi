# The symmetries of the torus, for n prime to 6.
#
# A solution's image is a solution under any translation, under multiplying both coordinates by a
# unit mod n, and under the eight maps that exchange the four directions: those take (r, c) to
# (r, +-c), (c, +-r), (r + c, +-(r - c)) and (r - c, +-(r + c)). That makes 8 phi(n) n^2 in all.

from libc.stdint cimport uint8_t

from lines cimport MAX_ROWS, Square

cdef enum:
    FRAMES = 4  # one for each direction that can become the rows


cdef struct Group:
    int n, units
    int unit[MAX_ROWS]
    uint8_t over[MAX_ROWS][2 * MAX_ROWS]  # [i][x] is x / unit[i]


cdef void make_group(Group* group, int n) noexcept nogil:
    cdef int unit, inverse, x
    group.n, group.units = n, 0
    for unit in range(1, n):
        for inverse in range(1, n):
            if unit * inverse % n == 1:
                for x in range(2 * n):
                    group.over[group.units][x] = x * inverse % n
                group.unit[group.units] = unit
                group.units += 1


cdef inline int wrapped(int x, int n) noexcept nogil:
    """x mod n, for x from -n to 2n - 1."""
    return x + n if x < 0 else x - n if x >= n else x


cdef inline Square in_frame(Square square, int frame, int n) noexcept nogil:
    if frame >= 2:
        square = Square(
            wrapped(square.row + square.column, n), wrapped(square.row - square.column, n)
        )
    return Square(square.column, square.row) if frame % 2 else square


cdef inline Square mapped(const Group* group, Square square, int number) noexcept nogil:
    """The square under one of the `8 * group.units` symmetries that keep (0, 0) in place."""
    cdef const uint8_t* over = group.over[number // 8]
    square = in_frame(square, number % FRAMES, group.n)
    return Square(over[square.row], over[group.n - square.column if number & 4 else square.column])


cdef inline int compare_read(
    const uint8_t* rival, const uint8_t* columns, const uint8_t* over, int n, int origin, int step,
    bint mirrored,
) noexcept nogil:
    """Negative if the image that reads every `step`th row comes before the rival; 0 if equal."""
    cdef int row, column, source = origin
    for row in range(1, n):
        source = wrapped(source + step, n)
        column = columns[source] - columns[origin]
        column = over[n - column if mirrored else n + column]
        if column != rival[row]:
            return column - rival[row]
    return 0


cdef int torus_class_size(const Group* group, const uint8_t* solution) noexcept nogil:
    """For a solution that starts in column 0: the number of its images, or 0 if one is less."""
    cdef:
        uint8_t columns[2 * MAX_ROWS]
        int frame, i, row, step, second, order, equal = 0, n = group.n
        Square queen
    for frame in range(FRAMES):
        for row in range(n):
            queen = in_frame(Square(row, solution[row]), frame, n)
            columns[queen.row] = columns[queen.row + n] = queen.column
        for i in range(group.units):
            step = group.unit[i]
            for row in range(n):
                second = group.over[i][n + columns[row + step] - columns[row]]
                if min(second, n - second) <= solution[1]:
                    order = compare_read(
                        solution, columns, group.over[i], n, row, step, 2 * second > n
                    )
                    if order < 0:
                        return 0
                    equal += order == 0
    return 8 * group.units * n * n // equal
