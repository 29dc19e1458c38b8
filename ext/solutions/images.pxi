# A permutation's eight images: itself or its inverse, read forwards or backwards, mirrored or not.

from libc.stdint cimport int8_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy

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
    """Negative if the image comes before the rival, and 0 if they are equal."""
    cdef size_t row
    cdef column_t column
    for row in range(n):
        column = image_at(source, n, row, backwards, mirrored)
        if column != rival[row]:
            return -1 if column < rival[row] else 1
    return 0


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
