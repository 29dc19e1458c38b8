# Makes quarter lists: the non-attacking placements on given rows, for many sets of columns.
#
# A backtracker run once for each set would find the same partial placements again and again.
# So the search goes row by row over all the sets at once: the placements on columns S are,
# for each j in S, those on S - {j} that leave the new row's square j free. Each such step is
# a vector filter, and the results come out grouped by set.
#
# A placement's code has one byte for each pair of rows, (second column) * width + (first
# column), which indexes that pair's table (see blocks.pxi). Byte 3 is left for a tag.

cimport cython
from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.string cimport memset

from bits cimport bit_count, lowest_bit
from vector cimport LANES, first_lanes, mask_size, vec, vec_load, vec_misses, vec_pack, vec_splat

from queens.kernels.control cimport Stop
from queens.kernels.memory cimport Buffer

cdef enum:
    MAX_QUEENS = 14  # in one quarter: seven pairs and a tag fill two code words
    MAX_PAIRS = 7
    PAIR_TABLE = 256  # entries: one for each value of a code byte
    TAG_BYTE = 3
    TAG_SHIFT = 8 * TAG_BYTE
    MAX_TAGS = 256
    TAG_MASK = -(1 << TAG_SHIFT)


cdef struct Squares:  # the chosen rows of a quarter, against all of its columns
    int rows
    int width
    const Lines* columns
    int lines[MAX_QUEENS]  # each row's number on the board
    uint32_t open[MAX_QUEENS]  # its columns
    uint64_t diagonals[MAX_QUEENS][MAX_WIDTH]
    uint32_t inner[MAX_QUEENS][MAX_WIDTH]  # the low half of `diagonals`
    uint8_t bits[MAX_QUEENS][MAX_WIDTH][2]  # the positions of its two bits


cdef struct Span:
    size_t start
    size_t size


cdef void find_squares(
    Squares* squares, const Geometry* board, const Lines* rows, uint32_t chosen,
    const Lines* columns,
) noexcept nogil:
    cdef int row, column
    cdef uint64_t diagonals
    squares.rows, squares.width, squares.columns = 0, columns.width, columns
    while chosen:
        row = rows.line[lowest_bit(chosen)]
        squares.lines[squares.rows], squares.open[squares.rows] = row, 0
        memset(squares.inner[squares.rows], 0, sizeof(squares.inner[0]))
        for column in range(columns.width):
            squares.open[squares.rows] |= is_open(board, row, columns.line[column]) << column
            diagonals = diagonals_of(board.n, row, columns.line[column])
            squares.diagonals[squares.rows][column] = diagonals
            squares.inner[squares.rows][column] = <uint32_t>diagonals
            squares.bits[squares.rows][column][0] = lowest_bit(diagonals)
            squares.bits[squares.rows][column][1] = lowest_bit(diagonals & (diagonals - 1))
        squares.rows += 1
        chosen &= chosen - 1


cdef inline int code_byte(int pair) noexcept nogil:
    return pair + (pair >= TAG_BYTE)


cdef inline int code_words(int pairs) noexcept nogil:
    return 1 + (pairs > TAG_BYTE)


cdef inline int pairs_of(int rows) noexcept nogil:
    """No rows still make one pair, whose only code is 0."""
    return max(1, (rows + 1) // 2)


cdef inline size_t add_queen(
    const uint32_t* source, size_t source_stride, size_t count,
    uint32_t* to, size_t stride, uint64_t diagonals, uint64_t code, int words,
) noexcept nogil:
    """Copies the placements that leave `diagonals` free, with the queen added."""
    cdef:
        vec inner = vec_splat(<uint32_t>diagonals), outer = vec_splat(diagonals >> 32)
        vec old_inner, old_outer
        size_t done = 0, kept = 0
        uint32_t free
        int word
    while True:
        old_inner = vec_load(source + INNER * source_stride + done)
        old_outer = vec_load(source + OUTER * source_stride + done)
        free = vec_misses((old_inner & inner) | (old_outer & outer), ~vec_splat(0))
        free &= first_lanes(count - done)
        vec_pack(to + INNER * stride + kept, free, old_inner | inner)
        vec_pack(to + OUTER * stride + kept, free, old_outer | outer)
        for word in range(words):
            vec_pack(
                to + (CODE + word) * stride + kept,
                free,
                vec_load(source + (CODE + word) * source_stride + done)
                + vec_splat(<uint32_t>(code >> (32 * word))),
            )
        kept += mask_size(free)
        done += LANES
        if done >= count:
            return kept


@cython.final
@cython.internal
cdef class Quarter:
    """The placements on a fixed family of column sets of one size, for any rows.

    The sets and all their subsets are the nodes. Those with k columns are numbered from
    `first_node[k]` to `end_node[k]`, and the sets themselves come first, in the order given.
    """

    cdef Buffer node_memory, number_memory, span_memory
    cdef Placements even_level, odd_level
    cdef Stop stop
    cdef int queens
    cdef uint32_t* nodes  # each node's columns
    cdef uint32_t* numbers  # each subset's node, plus one
    cdef Span* spans  # where each node's placements lie
    cdef size_t first_node[MAX_QUEENS + 1]
    cdef size_t end_node[MAX_QUEENS + 1]

    def __cinit__(self, Stop stop):
        self.node_memory, self.number_memory, self.span_memory = Buffer(), Buffer(), Buffer()
        self.even_level, self.odd_level = Placements(), Placements()
        self.stop = stop

    cdef int choose_columns(
        self, const uint32_t* sets, size_t count, uint32_t flip, int width
    ) except -1 nogil:
        """Fixes the family: each of `sets`, with the columns in `flip` toggled."""
        cdef:
            size_t node, first = 0, known = count, subsets = <size_t>1 << width
            uint32_t rest, subset
            int size
        self.queens = bit_count(sets[0] ^ flip)
        for node in range(count):
            if bit_count(sets[node] ^ flip) != self.queens or self.queens > MAX_QUEENS:
                with gil:
                    raise ValueError(f"column sets need one size, of at most {MAX_QUEENS}")
        self.nodes = <uint32_t*>self.node_memory.reserve((count + subsets) * 4)
        self.numbers = <uint32_t*>self.number_memory.reserve(subsets * 4)
        memset(self.numbers, 0, subsets * 4)
        for node in range(count):
            self.nodes[node] = sets[node] ^ flip
        for size in range(self.queens, -1, -1):
            self.first_node[size], self.end_node[size] = first, known
            for node in range(first, self.end_node[size]):
                rest = self.nodes[node]
                while rest:
                    subset = self.nodes[node] ^ (rest & -rest)
                    rest &= rest - 1
                    if not self.numbers[subset]:
                        self.nodes[known] = subset
                        known += 1
                        self.numbers[subset] = known
            first = self.end_node[size]
        self.spans = <Span*>self.span_memory.reserve(known * sizeof(Span))
        return 0

    cdef int place(
        self, const Squares* squares, bint coded, const uint32_t* tags, Placements result
    ) except -1 nogil:
        """Appends the placements to `result`, set by set; `spans[set]` then says where.

        The first code word of each starts as `tags[set]`, and stays so unless `coded`.
        """
        cdef int row
        if self.queens == 0:
            return self.place_nothing(result, tags[0])
        self.even_level.size = 0
        self.place_nothing(self.even_level, 0)
        for row in range(self.queens - 1):
            if row % 2:
                self.even_level.size = 0
                self.add_row(squares, row, coded, NULL, self.odd_level, self.even_level)
            else:
                self.odd_level.size = 0
                self.add_row(squares, row, coded, NULL, self.even_level, self.odd_level)
        if self.queens % 2:
            return self.add_row(squares, self.queens - 1, coded, tags, self.even_level, result)
        return self.add_row(squares, self.queens - 1, coded, tags, self.odd_level, result)

    cdef int place_nothing(self, Placements to, uint32_t tag) except -1 nogil:
        cdef int which
        to.make_room(1)
        for which in range(STREAMS):
            to.stream(which)[to.size] = tag if which == CODE else 0
        self.spans[self.first_node[0]] = Span(to.size, 1)
        to.size += 1
        return 0

    cdef int add_row(
        self, const Squares* squares, int row, bint coded, const uint32_t* tags,
        Placements source, Placements to,
    ) except -1 nogil:
        if coded and code_words(pairs_of(squares.rows)) == 2:
            return self.add_row_with(squares, row, coded, tags, source, to, 2)
        return self.add_row_with(squares, row, coded, tags, source, to, 1)

    cdef inline int add_row_with(
        self, const Squares* squares, int row, bint coded, const uint32_t* tags,
        Placements source, Placements to, int words,
    ) except -1 nogil:
        cdef:
            uint64_t step = <uint64_t>(coded * (squares.width if row % 2 else 1))
            size_t node, start
            uint32_t rest, tag
            int column
            Span parent
        step <<= 8 * code_byte(row // 2)
        for node in range(self.first_node[row + 1], self.end_node[row + 1]):
            self.stop.check()
            start, rest = to.size, self.nodes[node] & squares.open[row]
            tag = tags[node] if tags != NULL else 0
            while rest:
                column = lowest_bit(rest)
                rest &= rest - 1
                parent = self.spans[self.numbers[self.nodes[node] ^ (1u << column)] - 1]
                to.make_room(parent.size)
                to.size += add_queen(
                    source.words + parent.start, source.stride, parent.size,
                    to.words + to.size, to.stride,
                    squares.diagonals[row][column], column * step + tag, words,
                )
            self.spans[node] = Span(start, to.size - start)
        return 0
