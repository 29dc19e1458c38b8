"""Reads and writes the numbers of solutions of any size."""

from libc.stdint cimport INT32_MAX, int32_t, int64_t, uint32_t
from libc.string cimport memcpy

from queens.kernels.memory cimport Buffer, Rows


def spell_numbers(array, bytes separator not None):
    """Returns a 1 x k array of int64, each from 0 to 2^32 - 1, as text with `separator` between."""
    cdef:
        Rows rows = Rows(array, False)
        size_t i, count = rows.count * rows.width, gap = len(separator)
        Buffer memory = Buffer()
        char* end = <char*>memory.reserve(count * (10 + gap)) + count * (10 + gap)
        char* to = end
        const char* between = separator
        uint32_t number
    rows.require(rows.width, 8)
    with nogil:
        for i in range(count, 0, -1):  # backwards, since digits come lowest first
            number = (<int64_t*>rows.data)[i - 1]
            while True:
                to -= 1
                to[0], number = ord("0") + number % 10, number // 10
                if not number:
                    break
            if i > 1:
                to -= gap
                memcpy(to, between, gap)
    return to[:end - to]


def split_numbers(bytes text not None, numbers, rows):
    """Splits text into rows of integers, and returns how many numbers and rows there are.

    A bracket ends a row, and so does a line's end outside brackets. Whatever else is no digit
    separates numbers. They go in `numbers`, a 1 x k array of int32, where too large a one becomes
    INT32_MAX. `rows` is an r x 2 array of int64, for each row's end and its first line's number.
    What does not fit is only counted.
    """
    cdef:
        Rows number_array = Rows(numbers, True), row_array = Rows(rows, True)
        const unsigned char* at = text
        const unsigned char* end = at + len(text)
        int32_t* to = <int32_t*>number_array.data
        int64_t* row_to = <int64_t*>row_array.data
        size_t room = number_array.count * number_array.width, count = 0, row_count = 0
        size_t row_start = 0
        int64_t number, line = 1, first_line = 1, depth = 0
        bint negative = False, opens, closes
    number_array.require(number_array.width, 4)
    row_array.require(2, 8)
    with nogil:
        while at <= end:  # bytes end in a zero
            if ord("0") <= at[0] <= ord("9"):
                number = 0
                while ord("0") <= at[0] <= ord("9"):
                    number = min(10 * number + at[0] - ord("0"), INT32_MAX)
                    at += 1
                if count < room:
                    to[count] = -number if negative else number
                if count == row_start:
                    first_line = line
                count += 1
            negative, opens, closes = at[0] == ord("-"), at[0] in b"[({", at[0] in b"])}"
            if count > row_start and (
                opens or closes or at == end or at[0] == ord("\n") and depth <= 0
            ):
                if row_count < row_array.count:
                    row_to[2 * row_count], row_to[2 * row_count + 1] = count, first_line
                row_count, row_start = row_count + 1, count
            depth += <int>opens - <int>closes
            line += at[0] == ord("\n")
            at += 1
    return count, row_count
