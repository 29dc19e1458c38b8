# The sieve tree: groups placements into blocks that share diagonals, so that a probe on one of
# those diagonals skips the block, and usually a whole subtree, unseen.
#
# A node gives the members that use the best diagonal to a child, which returns those that do not
# fill a block; the rest is split again. The tree is stored as the steps of a depth-first walk
# (walk.pxi). Only the inner diagonals are sieved on: they are the ones that most placements use.

cimport cython
from libc.stdint cimport uint8_t, uint32_t
from libc.string cimport memcpy, memset

from vector cimport (
    LANES, first_lanes, mask_size, vec, vec_load, vec_meets, vec_pack, vec_splat, vec_store,
)

from queens.kernels.control cimport Stop
from queens.kernels.memory cimport Buffer

cdef enum:
    SAMPLED_VECTORS = 64


cdef struct Step:
    int depth  # which list of probes it starts from
    uint32_t sieved  # probes on these diagonals are dropped, making list depth + 1
    uint32_t shared  # the diagonals that all members below use
    bint is_block


cdef void count_diagonals(uint32_t* counts, const uint32_t* inner, size_t size) noexcept nogil:
    """How often each inner diagonal is used, in an even sample of the placements."""
    cdef:
        vec sums[8]
        size_t i = 0, step = (size // LANES + SAMPLED_VECTORS - 1) // SAMPLED_VECTORS * LANES
        int bit
    memset(sums, 0, sizeof(sums))
    while i + LANES <= size:
        for bit in range(8):
            sums[bit] += vec_load(inner + i) >> bit & vec_splat(0x01010101)
        i += step
    for bit in range(32):
        counts[bit] = 0
        for i in range(LANES):
            counts[bit] += (<uint8_t*>&sums[bit % 8])[4 * i + bit // 8]


@cython.final
@cython.internal
cdef class Sieve:
    cdef Buffer step_memory, block_memory, target_memory
    cdef Placements members, spare
    cdef Stop stop
    cdef size_t steps, blocks
    cdef int diagonals
    cdef uint32_t probe_squares[32]  # on each inner diagonal

    def __cinit__(self, Stop stop):
        self.step_memory, self.block_memory, self.target_memory = Buffer(), Buffer(), Buffer()
        self.members, self.spare = Placements(), Placements()
        self.stop = stop

    cdef int build(
        self, int n, const Lines* probe_rows, const Lines* probe_columns
    ) except -1 nogil:
        """Arranges `members`, whose code words are their table offsets."""
        cdef int row, column, bit
        cdef size_t used
        memset(self.probe_squares, 0, sizeof(self.probe_squares))
        for row in range(probe_rows.width):
            for column in range(probe_columns.width):
                for bit in range(32):
                    self.probe_squares[bit] += (
                        diagonals_of(n, probe_rows.line[row], probe_columns.line[column]) >> bit & 1
                    )
        self.diagonals, self.steps, self.blocks = max(2 * n, 4), 0, 0
        self.block_memory.reserve((self.members.size // BLOCK + 1) * self.diagonals * sizeof(vec))
        self.target_memory.reserve((self.members.size + BLOCK) * 4)
        self.spare.make_room(self.members.size)
        used = self.split(0, self.members.size, 0, 0)
        if used < self.members.size:
            self.add_block(used, self.members.size - used, 0, 0)
        return 0

    cdef size_t split(self, size_t first, size_t end, int depth, uint32_t sieved) except? 0 nogil:
        """Makes as many whole blocks as it can, and returns where the leftovers start."""
        cdef:
            size_t users
            uint32_t diagonal, fixed
        while end - first >= BLOCK:
            self.stop.check()
            diagonal = self.best_diagonal(first, end - first, sieved)
            users = self.move_users_to_front(first, end - first, diagonal)
            if users >= 2 * BLOCK:
                self.add_step(Step(depth, diagonal, sieved | diagonal, False))
                first = self.split(first, first + users, depth + 1, sieved | diagonal)
                continue
            fixed = sieved
            while users >= BLOCK:  # room for one block: give it all the diagonals it can have
                fixed |= diagonal
                diagonal = self.best_diagonal(first, users, fixed)
                users = self.move_users_to_front(first, users, diagonal)
            self.add_block(first, BLOCK, depth, sieved)
            first += BLOCK
        return first

    cdef uint32_t best_diagonal(self, size_t start, size_t size, uint32_t sieved) noexcept nogil:
        """The diagonal that rules out most pairs, or 0 if none is left."""
        cdef:
            uint32_t counts[32]
            uint32_t best = 0, best_score = 0
            int bit
        count_diagonals(counts, self.members.stream(INNER) + start, size)
        for bit in range(32):
            if not sieved >> bit & 1 and counts[bit] * self.probe_squares[bit] > best_score:
                best, best_score = 1u << bit, counts[bit] * self.probe_squares[bit]
        return best

    cdef size_t move_users_to_front(
        self, size_t start, size_t size, uint32_t diagonal
    ) noexcept nogil:
        cdef:
            size_t done = 0, users = 0, others = 0
            size_t stride = self.members.stride, spare_stride = self.spare.stride
            uint32_t* members = self.members.words + start
            uint32_t* spare = self.spare.words
            uint32_t using, not_using
            int stream
            vec words[CODE + 1]
            vec beyond[CODE + 1]  # packing overshoots into the next range
        for stream in range(CODE + 1):
            beyond[stream] = vec_load(members + stream * stride + size)
        while done < size:
            for stream in range(CODE + 1):
                words[stream] = vec_load(members + stream * stride + done)
            using = vec_meets(words[INNER], vec_splat(diagonal)) & first_lanes(size - done)
            not_using = using ^ first_lanes(size - done)
            for stream in range(CODE + 1):
                vec_pack(members + stream * stride + users, using, words[stream])
                vec_pack(spare + stream * spare_stride + others, not_using, words[stream])
            users += mask_size(using)
            others += mask_size(not_using)
            done += LANES
        for stream in range(CODE + 1):
            memcpy(members + stream * stride + users, spare + stream * spare_stride, others * 4)
            vec_store(members + stream * stride + size, beyond[stream])
        return users

    cdef int add_block(self, size_t start, size_t size, int depth, uint32_t sieved) except -1 nogil:
        cdef:
            const uint32_t* inner = self.members.stream(INNER) + start
            uint32_t shared = 0xffffffffu
            uint32_t* targets = <uint32_t*>self.target_memory.data + start
            size_t i
        for i in range(size):
            shared &= inner[i]
        for i in range(BLOCK):
            targets[i] = target_of(i, self.members.stream(CODE)[start + i] if i < size else 0)
        slice_block(
            self.sliced(self.blocks), self.diagonals, inner, self.members.stream(OUTER) + start,
            size,
        )
        self.blocks += 1
        return self.add_step(Step(depth, shared & ~sieved, shared, True))

    cdef int add_step(self, Step step) except -1 nogil:
        cdef size_t used = self.steps * sizeof(Step)
        (<Step*>self.step_memory.reserve(used + sizeof(Step), used))[self.steps] = step
        self.steps += 1
        return 0

    cdef inline vec* sliced(self, size_t block) noexcept nogil:
        return <vec*>self.block_memory.data + block * self.diagonals
