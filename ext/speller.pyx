"""Prints solutions, two numbers at a time from a table of their spellings."""

cimport cython
from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memcpy

from queens.kernels.memory cimport Rows


cdef struct Piece:  # copied whole; the next one overwrites the excess
    uint64_t text
    size_t length


cdef Piece piece_of(bytes text) except *:
    cdef Piece piece = Piece(0, len(text))
    if piece.length > 8:
        raise ValueError(f"{text!r} is longer than eight bytes")
    memcpy(&piece.text, <const char*>text, piece.length)
    return piece


cdef inline char* put(char* to, Piece piece) noexcept nogil:
    memcpy(to, &piece.text, 8)
    return to + piece.length


@cython.final
cdef class Speller:
    """Spells each row as `opening`, then its columns plus `base` with `separator` between, then
    `closing`.
    """

    cdef Piece pairs[32 * 32]
    cdef Piece singles[32]
    cdef Piece opening, closing
    cdef size_t n, separator_length

    def __cinit__(self, size_t n, int base, bytes opening, bytes separator, bytes closing):
        if n > 32:
            raise ValueError(f"n must be at most 32, not {n}")
        self.n, self.separator_length = n, len(separator) if n else 0
        self.opening, self.closing = piece_of(opening), piece_of(closing)
        numbers = [str(column + base).encode() + separator for column in range(n)]
        for first in range(n):
            self.singles[first] = piece_of(numbers[first])
            for second in range(n):
                self.pairs[first + 32 * second] = piece_of(numbers[first] + numbers[second])

    def spell(self, array, bytearray text not None):
        """Writes the rows at the start of `text`, which grows if it must. Returns their length."""
        cdef:
            Rows rows = Rows(array, False)
            size_t i, pair, n = self.n, room = 8 * rows.count * (n // 2 + 3) + 8
            const uint8_t* row
            char* start
            char* to
        rows.require(n, 1)
        text += bytes(max(0, <Py_ssize_t>room - len(text)))
        start = to = text
        with nogil:
            for i in range(rows.count):
                row = <uint8_t*>rows.data + i * n
                to = put(to, self.opening)
                for pair in range(n // 2):
                    to = put(to, self.pairs[(row[2 * pair] + 32 * row[2 * pair + 1]) % 1024])
                if n % 2:
                    to = put(to, self.singles[row[n - 1] % 32])
                to = put(to - self.separator_length, self.closing)
        return to - start
