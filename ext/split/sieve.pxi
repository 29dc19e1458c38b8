# The sieve: one colour's members in blocks that share diagonals (grouping.pxi), and a tree over
# the blocks. A probe on a shared diagonal skips the block, and usually a whole subtree, unseen.
# The tree is stored as the steps of a depth-first walk (walk.pxi).

cimport cython
from libc.stdint cimport uint32_t
from libc.string cimport memset

from bits cimport lowest_bit
from vector cimport vec

from queens.kernels.control cimport Stop
from queens.kernels.memory cimport Buffer

cdef enum:
    FEWEST_LEAVES = 3  # for fewer, a node's list of probes costs more than it saves
    NO_BLOCK = -1


cdef struct Step:
    int depth  # which list of probes it starts from
    uint32_t sieved  # probes on these diagonals are dropped, making list depth + 1
    uint32_t shared  # the diagonals that all members below use
    int block


cdef struct Leaf:
    uint32_t shared
    int block


@cython.final
@cython.internal
cdef class Sieve:
    """Once it is built it does not change, so threads may share it."""

    cdef Buffer step_memory, leaf_memory
    cdef Members members  # with INNER and OUTER sliced in place
    cdef Step* steps
    cdef size_t step_count, blocks
    cdef int diagonals
    cdef float gains[32]

    def __cinit__(self):
        self.step_memory, self.leaf_memory = Buffer(), Buffer()

    cdef void weigh_diagonals(
        self, const Geometry* board, const Lines* probe_rows, const Lines* probe_columns
    ) noexcept nogil:
        """An inner diagonal's gain follows the number of the probes' squares on it."""
        cdef:
            int i, j, row, column
            uint32_t inner
            float most = 1
        memset(self.gains, 0, sizeof(self.gains))
        for i in range(probe_rows.width):
            for j in range(probe_columns.width):
                row, column = probe_rows.line[i], probe_columns.line[j]
                inner = diagonals_of(board.n, row, column) if is_open(board, row, column) else 0
                while inner:
                    self.gains[lowest_bit(inner)] += 1
                    most = max(most, self.gains[lowest_bit(inner)])
                    inner &= inner - 1
        for i in range(32):
            self.gains[i] /= most
        self.diagonals = max(2 * board.n, 4)

    cdef int build(self, Grouper grouper, float caution, Stop stop) except -1 nogil:
        """Groups and slices `members`, whose streams have room for a whole last block."""
        cdef:
            size_t block, i, size = self.members.size
            Leaf* leaves
        grouper.arrange(self.members, self.gains, caution)
        self.blocks, self.step_count = (size + BLOCK - 1) // BLOCK, 0
        for i in range(size, self.blocks * BLOCK):  # padding leaves no diagonal free
            self.stream(INNER, 0)[i] = self.stream(OUTER, 0)[i] = ~0u
            self.stream(OFFSET, 0)[i] = 0
        leaves = <Leaf*>self.leaf_memory.reserve(self.blocks * sizeof(Leaf))
        self.steps = <Step*>self.step_memory.reserve(2 * self.blocks * sizeof(Step))
        for block in range(self.blocks):
            stop.check()
            leaves[block] = Leaf(shared_by(self.stream(INNER, block)), block)
            transpose_bits(<vec*>self.stream(INNER, block))
            if self.diagonals > 32:
                transpose_bits(<vec*>self.stream(OUTER, block))
        self.branch(leaves, self.blocks, 0, 0)
        return 0

    cdef void branch(self, Leaf* leaves, size_t count, int depth, uint32_t sieved) noexcept nogil:
        """Adds the steps that reach these leaves from a list with `sieved` already dropped."""
        cdef:
            size_t i, users
            uint32_t diagonal, shared
        while count:
            diagonal, shared, users = self.commonest(leaves, count, sieved), ~0u, 0
            if not diagonal:
                break
            for i in range(count):
                if leaves[i].shared & diagonal:
                    shared &= leaves[i].shared
                    leaves[i], leaves[users] = leaves[users], leaves[i]
                    users += 1
            self.add_step(Step(depth, shared & ~sieved, shared, NO_BLOCK))
            self.branch(leaves, users, depth + 1, shared)
            leaves, count = leaves + users, count - users
        for i in range(count):
            shared = leaves[i].shared
            self.add_step(Step(depth, shared & ~sieved, shared, leaves[i].block))

    cdef uint32_t commonest(self, const Leaf* leaves, size_t count, uint32_t sieved) noexcept nogil:
        """The diagonal that spares these leaves most filtering, or 0 if none is worth a node."""
        cdef:
            uint32_t counts[32]
            uint32_t rest, best = 0
            float most = 0
            size_t i
        memset(counts, 0, sizeof(counts))
        for i in range(count):
            rest = leaves[i].shared & ~sieved
            while rest:
                counts[lowest_bit(rest)] += 1
                rest &= rest - 1
        for i in range(32):
            if counts[i] >= FEWEST_LEAVES and counts[i] * self.gains[i] > most:
                best, most = 1u << i, counts[i] * self.gains[i]
        return best

    cdef inline void add_step(self, Step step) noexcept nogil:
        self.steps[self.step_count] = step
        self.step_count += 1

    cdef inline uint32_t* stream(self, int which, size_t block) noexcept nogil:
        return self.members.words + which * self.members.stride + block * BLOCK
