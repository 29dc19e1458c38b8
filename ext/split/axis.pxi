# One side of a tile: some sets of lines of one parity, as queens/engines/split hands them over.

from libc.stdint cimport uint32_t

cdef enum:
    MAX_WIDTH = 16  # lines of one parity


cdef struct Geometry:
    int n
    uint32_t open_rows[32]  # bit c is set if a queen may stand in column c


cdef struct Lines:
    int width
    int line[MAX_WIDTH]


cdef struct Axis:
    Lines lines
    size_t size
    const uint32_t* sets  # bit i stands for lines.line[i]
    const uint32_t* keys  # ascending; the symmetries keep a set whose key is at most C's
    const uint32_t* multiples  # 1 or 2, a factor of the weight


cdef inline bint is_open(const Geometry* board, int row, int column) noexcept nogil:
    return (board.open_rows[row] >> column) & 1


cdef int read_geometry(Geometry* board, tuple open_rows) except -1:
    if len(open_rows) > 32:
        raise ValueError(f"a board has at most 32 rows, not {len(open_rows)}")
    board.n = len(open_rows)
    for row in range(board.n):
        board.open_rows[row] = open_rows[row]
    return 0


cdef int read_lines(Lines* lines, tuple numbers, int n) except -1:
    if len(numbers) > MAX_WIDTH or not all([0 <= number < n for number in numbers]):
        raise ValueError(f"{numbers} are not lines of one parity on a board of size {n}")
    lines.width = len(numbers)
    for i in range(lines.width):
        lines.line[i] = numbers[i]
    return 0


cdef int read_sets(Axis* axis, bytes words) except -1:
    """`words` holds the sets, then their keys, then their multiples. The caller keeps it alive."""
    cdef size_t i
    if not words or len(words) % 12:
        raise ValueError("an axis needs at least one set, each with a key and a multiple")
    axis.size = len(words) // 12
    axis.sets = <const uint32_t*><const char*>words
    axis.keys, axis.multiples = axis.sets + axis.size, axis.sets + 2 * axis.size
    for i in range(axis.size):
        if axis.sets[i] >> axis.lines.width or (i and axis.keys[i] < axis.keys[i - 1]):
            raise ValueError("an axis needs sets of its own lines, in the order of their keys")
    return 0
