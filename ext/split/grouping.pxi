# Orders placements so that each block of them shares diagonals that many probes use.
#
# A plain decision tree learns nothing from the members that lack the diagonal it splits on, and
# so gets one shared diagonal for about every two halvings. This is a search for frequent sets of
# diagonals instead. A node offers its members to one child after another, and takes back those
# for which the child found no good block. What is left at the root is offered again, with a lower
# bar. Two to three times fewer probes then reach a block.
#
# Only the inner diagonals are looked at: they are the ones that most placements use.

cimport cython
from libc.stdint cimport int32_t, uint32_t
from libc.string cimport memcpy

from vector cimport (
    LANES, first_lanes, mask_size, vec, vec_least, vec_load, vec_meets, vec_min, vec_pack,
    vec_splat, vec_store,
)

from queens.kernels.control cimport Stop

cdef enum:
    SAMPLED_VECTORS = 64
    CHUNK = 2048  # members that are moved within the first-level cache

cdef extern from *:
    const float BAR_STEP "0.7f"  # between passes, in gains of the best diagonal


cdef struct Members:  # parallel streams, as in Placements
    uint32_t* words
    size_t stride
    size_t size
    int streams


cdef inline float rough_log2(float value) noexcept nogil:
    """Within 0.01, from the bits of the float."""
    cdef int32_t bits
    cdef float fraction
    memcpy(&bits, &value, 4)
    fraction = (bits & 0x7fffff) * <float>(1.0 / 0x800000)
    return (bits >> 23) - 127 + fraction + <float>0.34 * fraction * (1 - fraction)


cdef int count_diagonals(int32_t* counts, const uint32_t* inner, size_t size) noexcept nogil:
    """Counts each inner diagonal's users in an even sample. Returns the sample's size."""
    cdef:
        vec sums[8]
        vec even, odd
        uint32_t evens, odds
        size_t i = 0, step = (size // LANES + SAMPLED_VECTORS - 1) // SAMPLED_VECTORS * LANES
        int bit, lane, sampled = 0
    for bit in range(8):
        sums[bit] = vec_splat(0)
    while i + LANES <= size:
        for bit in range(8):
            sums[bit] += (vec_load(inner + i) >> bit) & vec_splat(0x01010101)
        i, sampled = i + step, sampled + LANES
    for bit in range(8):
        even = sums[bit] & vec_splat(0xff00ff)
        odd = (sums[bit] >> 8) & vec_splat(0xff00ff)
        evens = odds = 0
        for lane in range(LANES):
            evens += (<uint32_t*>&even)[lane]
            odds += (<uint32_t*>&odd)[lane]
        counts[bit], counts[bit + 16] = evens & 0xffff, evens >> 16
        counts[bit + 8], counts[bit + 24] = odds & 0xffff, odds >> 16
    return sampled


cdef inline size_t partition_chunk(
    uint32_t* members, size_t stride, size_t size, uint32_t* spare, uint32_t diagonal, int streams
) noexcept nogil:
    """Moves the diagonal's users to the front, and returns their number."""
    cdef:
        size_t done = 0, users = 0, others = 0
        uint32_t using, not_using
        int stream
        vec words[MEMBER_STREAMS]
        vec beyond[MEMBER_STREAMS]  # packing overshoots into the next range
    for stream in range(streams):
        beyond[stream] = vec_load(members + stream * stride + size)
    while done < size:
        for stream in range(streams):
            words[stream] = vec_load(members + stream * stride + done)
        using = vec_meets(words[INNER], vec_splat(diagonal)) & first_lanes(size - done)
        not_using = using ^ first_lanes(size - done)
        for stream in range(streams):
            vec_pack(members + stream * stride + users, using, words[stream])
            vec_pack(spare + stream * (CHUNK + 16) + others, not_using, words[stream])
        users += mask_size(using)
        others += mask_size(not_using)
        done += LANES
    for stream in range(streams):
        memcpy(members + stream * stride + users, spare + stream * (CHUNK + 16), others * 4)
        vec_store(members + stream * stride + size, beyond[stream])
    return users


@cython.final
@cython.internal
cdef class Grouper:
    cdef Stop stop
    cdef Members members
    cdef const float* gains  # by inner diagonal: how much sharing it is worth, at most 1
    cdef float caution
    cdef uint32_t spare[MEMBER_STREAMS * (CHUNK + 16)]

    def __cinit__(self, Stop stop):
        self.stop = stop

    cdef int arrange(self, Members members, const float* gains, float caution) except -1 nogil:
        """The lower the `caution`, down to 1, the longer it searches. 0 is for one quick pass."""
        cdef size_t first = 0
        cdef float bar = 0
        self.members, self.gains, self.caution = members, gains, caution
        while members.size - first >= BLOCK:
            if caution:
                bar = rough_log2(<float>members.size / BLOCK) if not bar else bar - BAR_STEP
            first = self.gather(first, members.size, 0, bar)
        return 0

    cdef size_t gather(self, size_t first, size_t end, uint32_t tried, float bar) except? 0 nogil:
        """Makes blocks whose further shared diagonals gain `bar`. Returns where the rest start."""
        cdef size_t users
        cdef int bit
        while end - first >= BLOCK:
            bit = self.best_diagonal(first, end - first, tried, bar)
            if bit < 0:
                break
            tried |= 1u << bit
            users = self.move_users_to_front(first, end - first, 1u << bit)
            first = self.gather(first, first + users, tried, bar - self.gains[bit])
        return first if bar > 0 else end - (end - first) % BLOCK

    cdef int best_diagonal(
        self, size_t start, size_t size, uint32_t tried, float bar
    ) noexcept nogil:
        """The one that gains most for the members it loses; -1 if `bar` seems out of reach."""
        cdef:
            int32_t counts[32]
            uint32_t ranks[32]  # a price's bits, which order as it does, and then the diagonal
            float losses[32]  # in halvings
            float price, spent = 0, room = rough_log2(<float>size / BLOCK)
            const uint32_t* inner = self.members.words + INNER * self.members.stride + start
            float whole = rough_log2(count_diagonals(counts, inner, size))
            int bit, best = -1
            vec least
            uint32_t rank
        for bit in range(32):
            losses[bit] = whole - rough_log2(counts[bit] + <float>0.001) + <float>0.001
            price = losses[bit] / (self.gains[bit] + <float>1e-9)
            memcpy(&ranks[bit], &price, 4)
            ranks[bit] = (ranks[bit] & ~31u) | bit | -<uint32_t>(
                (losses[bit] > room) | (self.gains[bit] == 0) | ((tried >> bit) & 1)
            )
        while best < 0 or bar > 0:
            least = vec_load(ranks)
            for bit in range(1, 32 // LANES):
                least = vec_min(least, vec_load(ranks + bit * LANES))
            rank = vec_least(least)
            if not ~rank:
                return -1
            bit = rank & 31
            best, ranks[bit] = bit if best < 0 else best, ~0u
            spent += losses[bit] * max(0, min(1, bar / self.gains[bit]))
            bar -= self.gains[bit]
        return best if spent * self.caution <= room else -1

    cdef size_t move_users_to_front(
        self, size_t start, size_t size, uint32_t diagonal
    ) except? 0 nogil:
        """Returns their number. It works a chunk at a time, so that it needs no second copy."""
        cdef:
            size_t i, found, swapped, done = 0, users = 0, stride = self.members.stride
            uint32_t* words = self.members.words + start
            uint32_t* chunk
            uint32_t* front
            uint32_t* back
            int stream
        while done < size:
            self.stop.check()
            chunk, i = words + done, min(<size_t>CHUNK, size - done)
            if self.members.streams == MEMBER_STREAMS:
                found = partition_chunk(chunk, stride, i, self.spare, diagonal, MEMBER_STREAMS)
            else:
                found = partition_chunk(chunk, stride, i, self.spare, diagonal, TRACE)
            swapped = min(found, done - users)
            for stream in range(self.members.streams if swapped else 0):
                front = words + stream * stride + users
                back = words + stream * stride + done + found - swapped
                memcpy(self.spare, front, 4 * swapped)
                memcpy(front, back, 4 * swapped)
                memcpy(back, self.spare, 4 * swapped)
            done, users = done + i, users + found
        return users
