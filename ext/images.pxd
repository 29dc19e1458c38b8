# A permutation's eight images: itself or its inverse, read forwards or backwards, mirrored or not.

from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t

# Unsigned, so that one comparison checks both ends of a column's range.
ctypedef fused column_t:
    uint8_t
    uint16_t
    uint32_t
    uint64_t


cdef inline column_t image_at(
    const column_t* source, size_t n, size_t row, bint backwards, bint mirrored
) noexcept nogil:
    cdef column_t column = source[n - 1 - row if backwards else row]
    return n - 1 - column if mirrored else column


cdef inline int compare_image(
    const column_t* rival, const column_t* source, size_t n, bint backwards, bint mirrored
) noexcept nogil:
    """Returns -1 if the image comes before the rival, 0 if they are equal, and else 1."""
    cdef size_t row
    cdef column_t column
    for row in range(n):
        column = image_at(source, n, row, backwards, mirrored)
        if column != rival[row]:
            return -1 if column < rival[row] else 1
    return 0
