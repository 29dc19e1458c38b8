# builds: avx2 portable
"""Checks, turns and mirrors arrays of solutions. A check marks the lines that the queens take."""

from libc.stdint cimport int8_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.stdlib cimport llabs
from libc.string cimport memcpy, memset

from bits cimport bit_count
from images cimport column_t, compare_image, image_at

from queens.kernels.memory cimport Buffer, Rows


cdef inline bint solves_small(const column_t* columns, size_t n, bint wraps) noexcept nogil:
    """Checks a board of up to 32 columns, whose marks fit in registers and need no branch."""
    cdef:
        uint64_t queen, taken = 0, sums = 0, differences = 0
        column_t seen = 0
        size_t row
    for row in range(n):
        seen |= columns[row]
        queen = 1ULL << (columns[row] & 31)
        taken |= queen
        sums = (sums << 1) | queen
        differences = (differences >> 1) | (queen << 32)
    if wraps:  # a diagonal's two parts are n apart
        differences >>= 33 - n
        sums = (sums | (sums >> n)) & ((1ULL << n) - 1)
        differences = (differences | (differences >> n)) & ((1ULL << n) - 1)
    return (
        (seen < 32) & (taken == (1ULL << n) - 1) & (bit_count(sums) == n)
        & (bit_count(differences) == n)
    )


cdef inline bint mark(uint64_t* marks, size_t line) noexcept nogil:
    """Returns whether the line was marked already."""
    cdef uint64_t before = marks[line // 64]
    marks[line // 64] = before | (1ULL << (line % 64))
    return (before >> (line % 64)) & 1


cdef bint solves_large(
    const column_t* columns, size_t n, bint wraps, uint64_t* marks
) noexcept nogil:
    cdef size_t row, column, total, difference
    memset(marks, 0, mark_bytes(n))
    for row in range(n):
        column = columns[row]
        total, difference = row + column, n + row - column
        if wraps:
            total, difference = min(total, total - n), min(difference, difference - n)  # unsigned
        if column >= n or (
            mark(marks, column) | mark(marks, n + total) | mark(marks, 3 * n + difference)
        ):
            return False
    return True


cdef inline bint has_knights_move(const column_t* columns, size_t n) noexcept nogil:
    """Whether one joins two of the queens, which must all be on the board."""
    cdef size_t row
    cdef bint found = False
    for row in range(1, n):
        found |= llabs(<long long>columns[row] - <long long>columns[row - 1]) == 2
    for row in range(2, n):
        found |= llabs(<long long>columns[row] - <long long>columns[row - 2]) == 1
    return found


cdef inline size_t mark_bytes(size_t n) noexcept nogil:
    return (5 * n // 64 + 1) * 8


cdef void check_each(
    const column_t* rows, size_t count, size_t n, uint8_t* verdicts, uint64_t* marks, bint wraps,
    bint knights,
) noexcept nogil:
    cdef size_t i
    for i in range(count):
        if n <= 32:
            verdicts[i] = solves_small(rows + i * n, n, wraps)
        else:
            verdicts[i] = solves_large(rows + i * n, n, wraps, marks)
        if knights and verdicts[i]:
            verdicts[i] = not has_knights_move(rows + i * n, n)


def check_solutions(array, results, str variant="plain"):
    """Sets `results[i, 0]` to whether row i, read as unsigned, is a solution of the variant."""
    cdef:
        Rows rows = Rows(array, False), out = Rows(results, True)
        Buffer memory = Buffer()
        uint64_t* marks = <uint64_t*>memory.reserve(mark_bytes(rows.width))
        uint8_t* verdicts = <uint8_t*>out.data
        size_t count = min(rows.count, out.count), n = rows.width
        bint wraps = variant == "torus", knights = variant == "superqueens"
    out.require(1, 1)
    with nogil:
        if rows.view.itemsize == 1:
            check_each(<uint8_t*>rows.data, count, n, verdicts, marks, wraps, knights)
        elif rows.view.itemsize == 2:
            check_each(<uint16_t*>rows.data, count, n, verdicts, marks, wraps, knights)
        elif rows.view.itemsize == 4:
            check_each(<uint32_t*>rows.data, count, n, verdicts, marks, wraps, knights)
        else:
            check_each(<uint64_t*>rows.data, count, n, verdicts, marks, wraps, knights)


cdef bint invert(column_t* inverse, const column_t* columns, size_t n) noexcept nogil:
    """Returns whether `columns` is a permutation."""
    cdef size_t row
    for row in range(n):
        inverse[row] = 0
    for row in range(n):
        if columns[row] >= n:
            return False
        inverse[columns[row]] = row
    for row in range(n):
        if columns[inverse[row]] != row:
            return False
    return True


cdef size_t least_images_of(column_t* rows, size_t count, size_t n, column_t* spare) noexcept nogil:
    cdef:
        size_t i, row
        int image
        column_t* least
        const column_t* source
    for i in range(count):
        least = rows + i * n
        memcpy(spare, least, n * sizeof(column_t))
        if not invert(spare + n, spare, n):
            return i
        for image in range(1, 8):
            source = spare + n * (image // 4)
            if compare_image(least, source, n, image & 2, image & 1) < 0:
                for row in range(n):
                    least[row] = image_at(source, n, row, image & 2, image & 1)
    return count


def make_least(array):
    """Replaces each row by its least image. Returns the first that is no permutation, or None."""
    cdef:
        Rows rows = Rows(array, True)
        Buffer memory = Buffer()
        size_t done, size = rows.view.itemsize
        void* spare = memory.reserve(2 * rows.width * size)
    with nogil:
        if size == 1:
            done = least_images_of(<uint8_t*>rows.data, rows.count, rows.width, <uint8_t*>spare)
        elif size == 2:
            done = least_images_of(<uint16_t*>rows.data, rows.count, rows.width, <uint16_t*>spare)
        elif size == 4:
            done = least_images_of(<uint32_t*>rows.data, rows.count, rows.width, <uint32_t*>spare)
        else:
            done = least_images_of(<uint64_t*>rows.data, rows.count, rows.width, <uint64_t*>spare)
    return None if done == rows.count else done


def mirror_to_end(array, size_t start, size_t stop):
    """Writes the mirror images of rows `start` to `stop` as far from the end, in reverse order.

    Mirroring reverses the lexicographic order, so the first half of a listing gives the second.
    """
    cdef:
        Rows rows = Rows(array, True)
        size_t i, place, n = rows.width
        const int8_t* source
        int8_t* to
        uint64_t word, last_columns = (n - 1) * 0x0101010101010101ULL
    rows.require(n, 1)
    if stop > rows.count // 2:
        raise ValueError("only the first half can be mirrored")
    with nogil:
        for i in range(start, stop):
            source, to = rows.data + i * n, rows.data + (rows.count - 1 - i) * n
            if n < 8:
                for place in range(n):
                    to[place] = n - 1 - source[place]
                continue
            for place in range((n + 7) // 8):  # the last word may overlap the one before
                memcpy(&word, source + min(8 * place, n - 8), 8)
                word = last_columns - word
                memcpy(to + min(8 * place, n - 8), &word, 8)
