# builds: avx512 avx2 portable
"""Maximum cover, by branch and bound on the loss: what q queens cover short of q * (4n - 3).

A line's loss is n less its uncovered squares, and a queen adds that of her four lines. It only
grows as others are placed. So with r queens left, the cheapest of them may add at most 1 / r of
what can still be lost. A node lists those squares, a column of bytes at a time, and tries them
in ascending order, each without the ones before it.
"""

cimport cython
from libc.stdint cimport int16_t, int32_t, int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from bits cimport lowest_bit
from lines cimport DIFFERENCES, DIRECTIONS, LINES_PER_SIDE, SUMS, Square, line_through
from vector cimport vec, vec_load, vec_meets, vec_min_bytes, vec_splat, vec_store

from queens.kernels.control cimport Watch
from queens.kernels.memory cimport Arena, Buffer

cdef enum:
    LARGEST_COVERED = 200  # a line's loss is a byte
    LINE_LOSS_CAP = 63  # in the first sieve, so that four add up to a byte
    RULED_OUT = 255
    LOOK_PAST = 1  # listing some dearer squares sharpens the bound on the cheap ones
    REPORTED_DEPTH = 3


cdef inline vec every_byte(uint8_t value) noexcept nogil:
    return vec_splat(value * 0x01010101u)


cdef struct Placed:  # the position with some queens
    uint8_t* loss  # by line
    uint8_t* crossings  # for each line, a 1 for each line that meets it on an uncovered square
    uint64_t* made_for  # by line: the visit for which its crossings were worked out
    uint64_t visit
    int lines[4]  # of the last queen


@cython.final
cdef class CoverSearch:
    """Finds the placements of least loss, at least one of each class under the symmetries."""

    cdef Arena memory
    cdef Watch watch
    cdef Buffer kept
    cdef int n, queens, line_bytes, column_bytes
    cdef bint non_attacking
    cdef Placed* placed  # by depth
    cdef uint64_t visits
    cdef int16_t* meetings  # for two lines, the four lines of the square that they share
    cdef uint8_t* queens_on  # by line
    cdef uint8_t* ruled_out  # by column and row
    cdef uint8_t* capped
    cdef uint32_t* lists  # for each depth, loss << 16 | square
    cdef uint32_t* unsorted
    cdef int32_t* chosen
    cdef int allowed  # the greatest loss still of interest
    cdef size_t room
    cdef readonly int least
    cdef readonly size_t found  # of that loss; one more than `room` if there are more

    def __cinit__(self, int n, int queens, bint non_attacking, size_t room, Watch watch not None):
        cdef int depth, lines = LINES_PER_SIDE * n
        if not (1 <= n <= LARGEST_COVERED and 1 <= queens < 256):
            raise ValueError(f"cannot search {queens} queens on a board of size {n}")
        self.memory, self.watch, self.kept = Arena(), watch, Buffer()
        self.n, self.queens, self.non_attacking, self.room = n, queens, non_attacking, room
        self.line_bytes, self.column_bytes = whole_vectors(lines), whole_vectors(n)
        self.placed = <Placed*>self.memory.zeros((queens + 1) * sizeof(Placed))
        for depth in range(queens + 1):
            self.placed[depth].loss = <uint8_t*>self.memory.zeros(self.line_bytes)
            self.placed[depth].crossings = <uint8_t*>self.memory.take(lines * self.line_bytes)
            self.placed[depth].made_for = <uint64_t*>self.memory.zeros(lines * sizeof(uint64_t))
        self.meetings = <int16_t*>self.memory.zeros(lines * lines * DIRECTIONS * sizeof(int16_t))
        self.queens_on = <uint8_t*>self.memory.zeros(lines)
        self.ruled_out = <uint8_t*>self.memory.take(n * self.column_bytes)
        self.capped = <uint8_t*>self.memory.zeros(self.line_bytes + self.column_bytes)
        self.lists = <uint32_t*>self.memory.take(queens * (n * n + queens) * sizeof(uint32_t))
        self.unsorted = <uint32_t*>self.memory.take((n * n + 1) * sizeof(uint32_t))
        self.chosen = <int32_t*>self.memory.take(queens * sizeof(int32_t))
        self.clear_board()

    cdef void clear_board(self) noexcept:
        cdef:
            int row, column, first, second, third, n = self.n
            int lines[4]
            int16_t* meeting
            uint8_t* crossings
        memset(self.placed.loss, n, LINES_PER_SIDE * n)
        memset(self.placed.crossings, 0, LINES_PER_SIDE * n * self.line_bytes)
        memset(self.ruled_out, RULED_OUT, n * self.column_bytes)
        memset(self.meetings, -1, (LINES_PER_SIDE * n) ** 2 * DIRECTIONS * sizeof(int16_t))
        for row in range(n):
            for column in range(n):
                self.ruled_out[column * self.column_bytes + row] = 0
                self.find_lines(lines, (row << 8) | column)
                for first in range(DIRECTIONS):
                    self.placed.loss[lines[first]] -= 1
                    crossings = self.placed.crossings + lines[first] * self.line_bytes
                    for second in range(DIRECTIONS):
                        if second != first:
                            crossings[lines[second]] = 1
                            meeting = self.meeting(lines[first], lines[second])
                            for third in range(DIRECTIONS):
                                meeting[third] = lines[third]

    def run(self, int most_loss):
        """Looks at placements that lose at most this much."""
        self.allowed = self.least = most_loss
        with nogil:
            self.extend(0, 0, 1)

    def placements(self):
        """Row << 8 | column for each queen of each placement kept, as int32."""
        return self.kept.data[:min(self.found, self.room) * self.queens * sizeof(int32_t)]

    cdef inline int16_t* meeting(self, int line, int other) noexcept nogil:
        return self.meetings + (line * LINES_PER_SIDE * self.n + other) * DIRECTIONS

    cdef inline void find_lines(self, int* lines, int square) noexcept nogil:
        cdef int direction
        for direction in range(DIRECTIONS):
            lines[direction] = line_through(Square(square >> 8, square & 255), direction, self.n)

    cdef inline uint8_t* mark_of(self, int row, int column) noexcept nogil:
        return self.ruled_out + column * self.column_bytes + row

    cdef inline const uint8_t* crossings_of(self, Placed* position, int line) noexcept nogil:
        if position.made_for[line] != position.visit:
            self.work_out_crossings(position, line)
        return position.crossings + line * self.line_bytes

    cdef void work_out_crossings(self, Placed* position, int line) noexcept nogil:
        """Those with one queen fewer, less the squares that she covers."""
        cdef:
            uint8_t* to = position.crossings + line * self.line_bytes
            const uint8_t* before = self.crossings_of(position - 1, line)
            const int16_t* meeting
            int at, direction, other
        position.made_for[line] = position.visit
        for at from 0 <= at < self.line_bytes by sizeof(vec):
            vec_store(to + at, vec_load(before + at))
        for direction in range(DIRECTIONS):
            meeting = self.meeting(line, position.lines[direction])
            if meeting[0] >= 0:
                for other in range(DIRECTIONS):
                    to[meeting[other]] = 0
            elif line == position.lines[direction]:
                memset(to, 0, self.line_bytes)

    cdef inline void place(self, Placed* position, int square) noexcept nogil:
        """Makes the next position. The queen's own lines come out wrong, and are then set."""
        cdef:
            Placed* after = position + 1
            const uint8_t* crossed[4]
            int at, direction
        self.find_lines(after.lines, square)
        self.visits += 1
        after.visit = self.visits
        for direction in range(DIRECTIONS):
            crossed[direction] = self.crossings_of(position, after.lines[direction])
        for at from 0 <= at < self.line_bytes by sizeof(vec):
            vec_store(
                after.loss + at,
                vec_load(position.loss + at) + vec_load(crossed[0] + at) + vec_load(crossed[1] + at)
                + vec_load(crossed[2] + at) + vec_load(crossed[3] + at),
            )
        for direction in range(DIRECTIONS):
            after.loss[after.lines[direction]] = self.n
            self.queens_on[after.lines[direction]] += 1

    cdef inline int sift(self, const uint8_t* loss, int most) noexcept nogil:
        """Lists in `unsorted` the squares that may add `most` or less. Returns how many."""
        cdef:
            int at, row, column, i, count = 0, n = self.n
            const uint8_t* capped = self.capped
            # A covered square is counted on each of its lines, and so three times too often.
            vec costs, cap = every_byte(min(LINE_LOSS_CAP, max(0, n - 3)))
            vec bar = every_byte(min(most + 1, RULED_OUT)), ones = vec_splat(~0u)
            uint32_t lanes
            uint8_t cheap[64]
        for at from 0 <= at < self.line_bytes by sizeof(vec):
            vec_store(self.capped + at, vec_min_bytes(vec_load(loss + at), cap))
        for at from 0 <= at < self.column_bytes by sizeof(vec):
            for column in range(n):
                costs = vec_load(capped + at) + every_byte(capped[n + column])
                costs += vec_load(capped + line_through(Square(at, column), SUMS, n))
                costs += vec_load(capped + line_through(Square(at, column), DIFFERENCES, n))
                costs = vec_min_bytes(costs | vec_load(self.mark_of(at, column)), bar) ^ bar
                lanes = vec_meets(costs, ones)
                if lanes:
                    vec_store(cheap, costs)
                while lanes:
                    row = 4 * lowest_bit(lanes)
                    lanes &= lanes - 1
                    for i in range(4):
                        self.unsorted[count] = ((at + row + i) << 8) | column
                        count += cheap[row + i] != 0
        return count

    cdef inline int list_squares(self, uint32_t* to, const uint8_t* loss, int most) noexcept nogil:
        """The squares that add `most` or less, ascending. Returns how many."""
        cdef:
            int i, at, direction, added, attackers, count = 0, sifted = self.sift(loss, most)
            int lines[4]
            uint32_t entry
        for i in range(sifted):
            self.find_lines(lines, self.unsorted[i])
            added = attackers = 0
            for direction in range(DIRECTIONS):
                added += loss[lines[direction]]
                attackers |= self.queens_on[lines[direction]]
            added -= 3 * (attackers != 0)
            if added <= most and not (attackers and self.non_attacking):
                entry, at = (added << 16) | self.unsorted[i], count
                while at and to[at - 1] > entry:
                    to[at] = to[at - 1]
                    at -= 1
                to[at] = entry
                count += 1
        return count

    cdef int extend(self, int depth, int lost, double share) except -1 nogil:
        cdef:
            int left = self.queens - depth, n = self.n, most = (self.allowed - lost) // left
            uint32_t* squares = self.lists + depth * (n * n + self.queens)
            int i, square, direction, bound, count, tried = 0
            double done = self.watch.done, part = 0
        self.watch.spend(20 + 2 * n)
        if most < 0 or self.allowed < self.queens * (4 * n - 3) - n * n:
            return 0
        most = min(most + LOOK_PAST, 4 * n)
        count = self.list_squares(squares, self.placed[depth].loss, most)
        self.watch.spend(<int64_t>count * (count + 80) // 8)  # the sort, when most squares qualify
        for i in range(left):
            squares[count + i] = (most + 1) << 16
        while tried < count:
            bound = lost
            for i in range(left):  # at the root, images that are ruled out are still in the list
                bound += squares[tried + i * (depth > 0)] >> 16
            if bound > self.allowed:
                break
            square = squares[tried] & 0xffff
            if not self.mark_of(square >> 8, square & 255)[0]:
                self.chosen[depth] = square
                self.mark_of(square >> 8, square & 255)[0] = RULED_OUT
                if depth < REPORTED_DEPTH:
                    self.watch.done = done + share * share_before(tried, count, left)
                    part = done + share * share_before(tried + 1, count, left) - self.watch.done
                if left == 1:
                    self.keep(bound)
                else:
                    self.place(self.placed + depth, square)
                    self.extend(depth + 1, lost + (squares[tried] >> 16), part)
                    for direction in range(DIRECTIONS):
                        self.queens_on[self.placed[depth + 1].lines[direction]] -= 1
                if depth == 0:
                    self.rule_out_images(square >> 8, square & 255)
            tried += 1
        for i in range(tried):
            self.mark_of((squares[i] >> 8) & 255, squares[i] & 255)[0] = 0
        return 0

    cdef void rule_out_images(self, int row, int column) noexcept nogil:
        cdef int _turn
        for _turn in range(4):
            row, column = column, self.n - 1 - row
            self.mark_of(row, column)[0] = self.mark_of(column, row)[0] = RULED_OUT

    cdef int keep(self, int loss) except -1 nogil:
        cdef size_t size = self.queens * sizeof(int32_t)
        if loss < self.least:
            self.allowed = self.least = loss
            self.found = 0
        if self.found < self.room:
            self.kept.reserve((self.found + 1) * size, self.found * size)
            memcpy(self.kept.data + self.found * size, self.chosen, size)
        else:
            self.allowed = loss - 1
        self.found += 1
        return 0


cdef inline int whole_vectors(int size) noexcept nogil:
    return (size + sizeof(vec) - 1) // sizeof(vec) * sizeof(vec)


cdef inline double share_before(int tried, int count, int left) noexcept nogil:
    """Of the work on a list. The cheap squares, which come first, take longest."""
    return 1 - (1 - <double>tried / count) ** left
