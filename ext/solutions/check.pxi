# Checks solutions in linear time, by marking the lines that their queens take.

from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memset

from vector cimport bit_count


cdef inline bint solves_small(const column_t* columns, size_t n) noexcept nogil:
    """Up to 32 columns the marks fit in registers, and no branch depends on them."""
    cdef:
        uint64_t queen, taken = 0, sums = 0, differences = 0
        column_t seen = 0
        size_t row
    for row in range(n):
        seen |= columns[row]
        queen = 1ULL << (columns[row] & 31)
        taken |= queen
        sums = sums << 1 | queen
        differences = differences >> 1 | queen << 32
    return (
        (seen < 32) & (taken == (1ULL << n) - 1) & (bit_count(sums) == n)
        & (bit_count(differences) == n)
    )


cdef inline bint mark(uint64_t* marks, size_t line) noexcept nogil:
    """Returns whether the line was marked already."""
    cdef uint64_t before = marks[line // 64]
    marks[line // 64] = before | 1ULL << line % 64
    return before >> line % 64 & 1


cdef bint solves_large(const column_t* columns, size_t n, uint64_t* marks) noexcept nogil:
    cdef size_t row, column
    memset(marks, 0, mark_bytes(n))
    for row in range(n):
        column = columns[row]
        if column >= n or (
            mark(marks, column) | mark(marks, n + row + column) | mark(marks, 4 * n + row - column)
        ):
            return False
    return True


cdef inline size_t mark_bytes(size_t n) noexcept nogil:
    return (5 * n // 64 + 1) * 8


cdef void check_each(
    const column_t* rows, size_t count, size_t n, uint8_t* verdicts, uint64_t* marks
) noexcept nogil:
    cdef size_t i
    for i in range(count):
        if n <= 32:
            verdicts[i] = solves_small(rows + i * n, n)
        else:
            verdicts[i] = solves_large(rows + i * n, n, marks)


def check_solutions(array, results):
    """Sets `results[i, 0]` to whether row i, read as unsigned, is a solution."""
    cdef:
        Rows rows = Rows(array, False), out = Rows(results, True)
        Buffer memory = Buffer()
        uint64_t* marks = <uint64_t*>memory.reserve(mark_bytes(rows.width))
        uint8_t* verdicts = <uint8_t*>out.data
        size_t count = min(rows.count, out.count)
    out.require(1, 1)
    with nogil:
        if rows.view.itemsize == 1:
            check_each(<uint8_t*>rows.data, count, rows.width, verdicts, marks)
        elif rows.view.itemsize == 2:
            check_each(<uint16_t*>rows.data, count, rows.width, verdicts, marks)
        elif rows.view.itemsize == 4:
            check_each(<uint32_t*>rows.data, count, rows.width, verdicts, marks)
        else:
            check_each(<uint64_t*>rows.data, count, rows.width, verdicts, marks)
