"""Reads and writes the numbers of solutions of any size."""

cimport cython
from libc.stdint cimport INT32_MAX, int32_t, int64_t, uint8_t, uint32_t
from libc.string cimport memcpy, memmove

from queens.kernels.memory cimport Buffer, Rows

cdef enum:
    MOST_NESTING = 8
    ROW_FIELDS = 4

cdef enum Nesting:
    ALONE, OPENS_LIST, IN_LIST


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


def count_numeric_lines(bytes text not None):
    """How many line ends the text has, or -1 unless it is all digits, spacing and brackets."""
    cdef:
        const uint8_t* at = text
        const uint8_t* end = at + len(text)
        int64_t total = 0
        uint8_t line_ends, strays = 0
        size_t i, length
    with nogil:
        while at < end and not strays:
            # Counts that fit in a byte let the compiler test a whole vector of bytes at once.
            length, line_ends = min(<size_t>(end - at), <size_t>224), 0
            for i in range(length):
                line_ends += at[i] == ord("\n")
                strays |= stray_bits(at[i])
            at, total = at + length, total + line_ends
    return -1 if strays else total


cdef inline uint8_t stray_bits(uint8_t byte) noexcept nogil:
    """Zero for a numeric line's bytes. Comparisons would be compiled into a scalar bit test."""
    cdef uint8_t bits = <uint8_t>(byte - ord("0")) >= 10
    bits = least(bits, least(byte ^ ord(" "), least(byte ^ ord("\t"), byte ^ ord("\n"))))
    bits = least(bits, least(byte ^ ord(","), byte ^ ord(";")))
    bits = least(bits, least(byte ^ ord("("), byte ^ ord(")")))
    return least(bits, least(byte ^ ord("["), byte ^ ord("]")))


cdef inline uint8_t least(uint8_t first, uint8_t second) noexcept nogil:
    return first if first < second else second


cdef inline bint is_digit(uint8_t byte) noexcept nogil:
    return <uint8_t>(byte - ord("0")) < 10


@cython.final
cdef class NumberSplitter:
    """Splits text, which comes in pieces that cut no number, into rows of integers.

    A bracket ends a row. So does a line's end outside brackets, and inside them a bar, or a
    semicolon after other separators. Brackets that do not pair, and an empty cell between two
    numbers, raise ValueError(cause, line).
    """

    cdef:
        Buffer numbers, rows
        size_t count, row_start, row_count
        readonly int64_t line
        int64_t first_line
        uint8_t closers[MOST_NESTING]
        int depth, lowest  # the least depth since the last row
        int64_t delimiters, tabs  # since the last number or bracket
        int64_t padding, row_tabs, semicolons  # of the row in hand
        Nesting nesting
        bint just_opened

    def __cinit__(self, int64_t first_line):
        self.numbers, self.rows, self.line = Buffer(), Buffer(), first_line

    def split(self, bytes text not None, bint is_last):
        """The bytes of two arrays, which describe the rows that this piece finishes.

        The first has their numbers as int32, with INT32_MAX for too large a one. The second has
        four int64 for each row: its end in the first, its line, its Nesting, and how many
        delimiters stand before and after it.
        """
        cdef:
            const uint8_t* start = text
            size_t length = len(text)
            char* numbers = <char*>self.numbers.reserve(
                4 * (self.count + length // 2 + 2), 4 * self.count
            )
        self.row_count = 0
        with nogil:
            self.scan(start, start + length)
        if is_last:
            if self.depth:
                self.refuse("the brackets do not balance")
            self.end_row()
        finished = numbers[:4 * self.row_start]
        if self.row_start:
            self.count -= self.row_start
            memmove(numbers, numbers + 4 * self.row_start, 4 * self.count)
            self.row_start = 0
        return finished, self.rows.data[:8 * ROW_FIELDS * self.row_count] if self.row_count else b""

    cdef int scan(self, const uint8_t* start, const uint8_t* end) except -1 nogil:
        cdef const uint8_t* at = start
        while at < end:
            if is_digit(at[0]):
                self.start_number()
                at = self.read_numbers(at, end, at > start and at[-1] == ord("-"))
            else:
                self.punctuate(at[0])
                at += 1
        return 0

    cdef inline const uint8_t* read_numbers(
        self, const uint8_t* at, const uint8_t* end, bint negative
    ) noexcept nogil:
        """Reads one number, and those that follow it plainly. Returns where it stopped."""
        cdef:
            int32_t* to = <int32_t*>self.numbers.data + self.count
            int64_t number = 0
            uint32_t first, second, is_long
        # Whether a column has one digit or two cannot be predicted, so no branch depends on it.
        while at + 5 <= end and not negative:
            first, second = at[0] - ord("0"), at[1] - ord("0")
            is_long = second < 10
            if at[1 + is_long] != ord(" ") and at[1 + is_long] != ord(","):
                break
            if is_digit(at[2 + is_long]):
                at += 2 + is_long
            elif at[2 + is_long] == ord(" ") and is_digit(at[3 + is_long]):
                at += 3 + is_long
            else:
                break
            to[0] = first + ((9 * first + second) & -is_long)
            to += 1
        while is_digit(at[0]):  # bytes end in a zero
            number = min(10 * number + at[0] - ord("0"), INT32_MAX)
            at += 1
        to[0] = -number if negative else number
        self.count = to + 1 - <int32_t*>self.numbers.data
        return at

    cdef inline int start_number(self) except -1 nogil:
        if self.count == self.row_start:
            if self.just_opened and self.delimiters:
                self.refuse("a list has an empty cell")
            self.start_row()
        elif self.delimiters > 1 or (self.tabs and self.row_tabs and self.tabs != self.row_tabs):
            self.refuse("a row has an empty cell")
        else:
            self.row_tabs = self.tabs
        self.delimiters = self.tabs = 0
        self.just_opened = False
        return 0

    cdef inline int punctuate(self, uint8_t byte) except -1 nogil:
        if byte == ord("\n"):
            if not self.depth:
                self.end_row()
            self.line += 1
        elif byte == ord("\t"):
            self.tabs += not self.depth
        elif byte in b"[({":
            self.end_row()
            if self.depth == MOST_NESTING:
                self.refuse("brackets are nested more than 8 deep")
            self.closers[self.depth] = ord(")") if byte == ord("(") else byte + 2
            self.depth += 1
            self.just_opened = True
        elif byte in b"])}":
            self.close(byte)
        elif self.depth and (byte == ord("|") or byte == ord(";") and self.has_other_separators()):
            self.end_row()
        elif byte in b",;|":
            self.delimiters += 1
            self.semicolons += byte == ord(";")
        return 0

    cdef inline bint has_other_separators(self) noexcept nogil:
        return <int64_t>(self.count - self.row_start) > self.semicolons + 1

    cdef inline int close(self, uint8_t bracket) except -1 nogil:
        if not self.depth or self.closers[self.depth - 1] != bracket:
            self.refuse("the brackets do not balance")
        if self.delimiters > 1:
            self.refuse("a list has an empty cell")
        if self.just_opened:
            self.start_row()
            self.record_row()
        self.end_row()
        self.depth -= 1
        self.lowest = min(self.lowest, self.depth)
        self.just_opened = False
        return 0

    cdef inline void start_row(self) noexcept nogil:
        self.first_line, self.padding = self.line, self.delimiters + self.tabs
        self.row_tabs = self.semicolons = 0
        if self.depth < 2:
            self.nesting = ALONE
        else:
            self.nesting = OPENS_LIST if self.lowest < self.depth - 1 else IN_LIST
        self.lowest = self.depth

    cdef inline int end_row(self) except -1 nogil:
        if self.count > self.row_start:
            self.record_row()
        self.delimiters = self.tabs = 0
        return 0

    cdef inline int record_row(self) except -1 nogil:
        cdef:
            size_t used = 8 * ROW_FIELDS * self.row_count
            int64_t* row = <int64_t*>(<char*>self.rows.reserve(used + 8 * ROW_FIELDS, used) + used)
        row[0], row[1], row[2] = self.count, self.first_line, self.nesting
        row[3] = self.padding + self.delimiters + self.tabs
        self.row_start = self.count
        self.row_count += 1
        return 0

    cdef int refuse(self, const char* cause) except -1 with gil:
        raise ValueError(cause.decode(), self.line)
