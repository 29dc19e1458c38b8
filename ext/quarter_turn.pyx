# builds: avx512 avx2 portable
"""Counts the pairings that quarter-turn solutions come from; see queens/engines/turns/quarter.py.

Each step pairs the innermost line that is left, since the inner lines' diagonals clash most and
so prune soonest. A vector holds LANES partial pairings of one size.
"""

cimport cython
from libc.stdint cimport uint32_t, uint64_t

from vector cimport (
    LANES, first_lanes, mask_size, vec, vec_bit_position, vec_load, vec_meets, vec_pack, vec_splat,
)

from queens.kernels.control cimport Stop
from queens.kernels.memory cimport Arena

cdef enum:
    MAX_PAIRS = 16
    LIST_SIZE = 1024
    STRIDE = LIST_SIZE + 48  # from one of a list's words to the next; a pack may write past the end
    LIST_WORDS = 4 * STRIDE


cdef struct Pairings:
    vec lines  # those not yet paired
    vec inner, outer  # the diagonals taken, by distance from the centre: below 32, and from 32
    vec partners  # the lines that the innermost one may yet be tried with


cdef inline Pairings load(const uint32_t* words) noexcept nogil:
    return Pairings(
        vec_load(words), vec_load(words + STRIDE),
        vec_load(words + 2 * STRIDE), vec_load(words + 3 * STRIDE),
    )


cdef inline size_t pack(uint32_t* words, uint32_t lanes, Pairings pairings) noexcept nogil:
    vec_pack(words, lanes, pairings.lines)
    vec_pack(words + STRIDE, lanes, pairings.inner)
    vec_pack(words + 2 * STRIDE, lanes, pairings.outer)
    vec_pack(words + 3 * STRIDE, lanes, pairings.partners)
    return mask_size(lanes)


cdef inline vec innermost(vec lines) noexcept nogil:
    return vec_bit_position(lines & -lines)


cdef inline Pairings with_pair(Pairings old, vec partner, vec gap) noexcept nogil:
    """Lines u < v take the diagonals v - u and v + u + gap. `partner` is v's bit."""
    cdef:
        Pairings new
        vec shifts = vec_splat(31), u = innermost(old.lines), up = (u + gap) & shifts
    new.lines = (old.lines & (old.lines - vec_splat(1))) ^ partner
    new.inner = old.inner | (partner >> (u & shifts)) | (partner << up)
    new.outer = old.outer | (partner >> (-up & shifts))
    u = innermost(new.lines)
    up = (u + gap) & shifts
    new.partners = new.lines & (new.lines - vec_splat(1)) & ~(
        (new.inner << (u & shifts)) | (new.inner >> up) | (new.outer << (-up & shifts))
    )
    return new


cdef inline size_t take_first_partners(
    uint32_t* parents, size_t count, uint32_t* children, size_t* born, int gap, bint keep
) noexcept nogil:
    """Pairs each parent's first partner, and appends those that can go on to `children`.

    It only counts them unless `keep`. Returns how many parents are left, with other partners.
    """
    cdef:
        Pairings parent, child
        vec first
        uint32_t lanes, alive
        size_t done = 0, left = 0, made = born[0]
    while done < count:
        parent, lanes = load(parents + done), first_lanes(count - done)
        first = parent.partners & -parent.partners
        child = with_pair(parent, first, vec_splat(gap))
        alive = vec_meets(child.partners, child.partners) & lanes
        made += pack(children + made, alive, child) if keep else mask_size(alive)
        parent.partners ^= first
        left += pack(parents + left, vec_meets(parent.partners, parent.partners) & lanes, parent)
        done += LANES
    born[0] = made
    return left


@cython.final
cdef class QuarterTurnCounter:
    cdef Arena arena
    cdef Stop stop
    cdef int pairs, gap
    cdef bint line_is_spare
    cdef uint32_t* lists  # one for each number of pairs left
    cdef uint64_t total  # at most 31 x 29 x ... x 1 < 2^58

    def __cinit__(self, int n, Stop stop not None):
        if not 0 <= n <= 4 * MAX_PAIRS:
            raise ValueError(f"n must be from 0 to {4 * MAX_PAIRS}, not {n}")
        self.arena, self.stop, self.pairs, self.gap = Arena(), stop, n // 4, 1 + n % 2
        self.line_is_spare = n % 4 > 1
        self.lists = <uint32_t*>self.arena.take((self.pairs + 1) * LIST_WORDS * 4)

    def count(self, bytes prefix not None):
        """Returns the number of pairings whose first partners are those in the prefix."""
        cdef:
            uint32_t lines = (1ULL << (2 * self.pairs)) - 1
            Pairings root = Pairings(
                vec_splat(lines), vec_splat(0), vec_splat(0), vec_splat(lines & (lines - 1))
            )
            int partner, left = self.pairs - len(prefix)
        if self.line_is_spare:
            return 0
        for partner in prefix:
            if partner >= 32 or not vec_meets(root.partners, vec_splat(1u << partner)):
                return 0
            root = with_pair(root, vec_splat(1u << partner), vec_splat(self.gap))
        if left == 0 or not vec_meets(root.partners, root.partners):
            return int(left == 0)
        self.total = 0
        with nogil:
            self.descend(left, pack(self.lists + left * LIST_WORDS, 1, root))
        return self.total

    cdef int descend(self, int left, size_t count) except -1 nogil:
        """Uses up the list of pairings that lack `left` pairs. Each has a partner to try."""
        cdef uint32_t* parents = self.lists + left * LIST_WORDS
        cdef size_t born = 0
        if left == 1:
            self.total += count
            return 0
        self.stop.check()
        while count and left == 2:
            count = take_first_partners(parents, count, NULL, &born, self.gap, False)
        while count:
            if born + count > LIST_SIZE:
                self.descend(left - 1, born)
                born = 0
            count = take_first_partners(parents, count, parents - LIST_WORDS, &born, self.gap, True)
        return self.descend(left - 1, born) if born else 0
