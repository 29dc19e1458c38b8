"""Prints solutions, two numbers at a time from a table of their spellings."""

cimport cython
from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memcpy

from queens.kernels.memory cimport Rows

cdef enum:
    MOST_COLUMNS = 64

LARGEST = MOST_COLUMNS

# Up to seven bytes of text, with their number in the eighth. It is copied whole, and the next
# piece overwrites the excess.
ctypedef uint64_t Piece


cdef Piece piece_of(bytes text) except? 0:
    cdef Piece piece = 0
    if len(text) > 7:
        raise ValueError(f"{text!r} is longer than seven bytes")
    memcpy(&piece, <const char*>text, len(text))
    return piece | (<Piece>len(text) << 56)


cdef inline char* put(char* to, Piece piece) noexcept nogil:
    memcpy(to, &piece, 8)
    return to + (piece >> 56)


cdef inline char* put_eight(char* to, const uint8_t* columns, const Piece* pairs) noexcept nogil:
    cdef uint64_t word
    memcpy(&word, columns, 8)
    # Closes the two-bit gap in each pair of six-bit numbers.
    word = (word & 0x003f003f003f003fULL) | ((word >> 2) & 0x0fc00fc00fc00fc0ULL)
    for _ in range(4):
        to = put(to, pairs[word & 0xffff])
        word >>= 16
    return to


@cython.final
cdef class Speller:
    """Spells each row as `opening`, then its columns plus `base` with `separator` between, then
    `closing`.
    """

    cdef Piece pairs[MOST_COLUMNS * MOST_COLUMNS]
    cdef Piece singles[MOST_COLUMNS]
    cdef Piece opening, closing
    cdef size_t n, separator_length

    def __cinit__(self, size_t n, int base, bytes opening, bytes separator, bytes closing):
        if n > MOST_COLUMNS:
            raise ValueError(f"n must be at most {MOST_COLUMNS}, not {n}")
        self.n, self.separator_length = n, len(separator) if n else 0
        self.opening, self.closing = piece_of(opening), piece_of(closing)
        numbers = [str(column + base).encode() + separator for column in range(n)]
        for first, spelled in enumerate(numbers):
            self.singles[first] = piece_of(spelled)
            for second in range(n):
                self.pairs[first + MOST_COLUMNS * second] = piece_of(spelled + numbers[second])

    def spell(self, array, bytearray text not None):
        """Writes the rows at the start of `text`, which grows if it must. Returns their length."""
        cdef:
            Rows rows = Rows(array, False)
            size_t i, place, n = self.n, room = rows.count * (4 * n + 16) + 8
            size_t separator_length = self.separator_length
            Piece opening = self.opening, closing = self.closing
            const uint8_t* row
            char* start
            char* to
        rows.require(n, 1)
        text += bytes(max(0, <Py_ssize_t>room - len(text)))
        start = to = text
        with nogil:
            for i in range(rows.count):
                row = <uint8_t*>rows.data + i * n
                to = put(to, opening)
                for place in range(n // 8):
                    to = put_eight(to, row + 8 * place, self.pairs)
                for place in range(n - n % 8, n):
                    to = put(to, self.singles[row[place] % MOST_COLUMNS])
                to = put(to - separator_length, closing)
        return to - start
