"""Counts the placements of pieces with a short reach, by a transfer matrix, a square at a time.

A state is the mask of the coming squares that are attacked. It holds one count for each number
of pieces so far. A count is several 64-bit words, lowest first.
"""

cimport cython
from libc.stdint cimport int32_t, uint64_t
from libc.string cimport memset

from chance cimport first_slot

from queens.kernels.control cimport Watch
from queens.kernels.memory cimport Buffer


@cython.final
cdef class Frontier:
    cdef Watch watch
    cdef Buffer states, next_states, slots  # a state is its mask, and then its counts
    cdef size_t size, next_size, words, stride, most_bytes
    cdef int pieces, slot_bits

    def __cinit__(self, int pieces, size_t words, size_t most_bytes, Watch watch not None):
        """Counts up to `pieces` pieces. Each count must fit in `words` words."""
        if pieces < 0 or not words:
            raise ValueError("a frontier needs room for a count")
        self.watch, self.pieces, self.words, self.most_bytes = watch, pieces, words, most_bytes
        self.states, self.next_states, self.slots = Buffer(), Buffer(), Buffer()
        self.stride, self.size = 1 + (pieces + 1) * words, 1
        memset(self.states.reserve(8 * self.stride), 0, 8 * self.stride)
        (<uint64_t*>self.states.data)[1] = 1

    def advance(self, uint64_t attacked, int fewest):
        """Takes in a square, whose piece would attack these of the next 64.

        Placements that then have fewer than `fewest` pieces are dropped.
        """
        cdef:
            size_t i
            const uint64_t* state
        self.slot_bits, self.next_size = (3 * <object>self.size).bit_length(), 0
        if 6 * 8 * self.size * (self.stride + 2) > self.most_bytes:
            raise MemoryError(f"the transfer matrix has grown to {self.size:,} states")
        memset(self.slots.reserve(4ULL << self.slot_bits), -1, 4ULL << self.slot_bits)
        self.next_states.reserve(2 * 8 * self.size * self.stride)
        with nogil:
            for i in range(self.size):
                state = <uint64_t*>self.states.data + i * self.stride
                self.add(state[0] >> 1, state + 1, 0, fewest)
                if not state[0] & 1:
                    self.add((state[0] >> 1) | attacked, state + 1, 1, fewest)
                self.watch.spend(20 + 2 * self.stride)
        self.states, self.next_states, self.size = self.next_states, self.states, self.next_size

    def total(self):
        """Returns the number of placements of all the pieces."""
        cdef:
            const char* counts = self.states.data + 8 * (self.stride - self.words)
            size_t i
        return sum([
            int.from_bytes((counts + 8 * i * self.stride)[:8 * self.words], "little")
            for i in range(self.size)
        ])

    cdef inline void add(
        self, uint64_t mask, const uint64_t* counts, int added, int fewest
    ) noexcept nogil:
        cdef:
            size_t i, first = max(fewest - added, 0) * self.words
            size_t end = (self.pieces + 1 - added) * self.words
            uint64_t total, carry = 0
            uint64_t* to
        while first < end and not counts[first]:
            first += 1
        if first >= end:
            return
        if first // self.words + added == self.pieces:  # no more will be placed, so all are alike
            mask = ~0ULL
        to = self.counts_of(mask) + added * self.words
        for i in range(first, end):
            total = to[i] + counts[i]
            to[i] = total + carry
            carry = (total < counts[i]) | (to[i] < carry)

    cdef inline uint64_t* counts_of(self, uint64_t mask) noexcept nogil:
        cdef:
            int32_t* slots = <int32_t*>self.slots.data
            uint64_t* states = <uint64_t*>self.next_states.data
            uint64_t slot = first_slot(mask, self.slot_bits)
        while slots[slot] >= 0 and states[slots[slot] * self.stride] != mask:
            slot = (slot + 1) & ((1ULL << self.slot_bits) - 1)
        if slots[slot] < 0:
            slots[slot] = self.next_size
            memset(states + self.next_size * self.stride, 0, 8 * self.stride)
            states[self.next_size * self.stride] = mask
            self.next_size += 1
        return states + slots[slot] * self.stride + 1
