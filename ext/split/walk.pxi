# Takes a list of probes down a sieve tree, and hands each block the probes that reach it.

cimport cython
from libc.stdint cimport uint32_t
from libc.string cimport memset

from bits cimport prefetch
from vector cimport LANES, first_lanes, mask_size, vec, vec_load, vec_misses, vec_pack, vec_splat

from queens.kernels.control cimport Stop
from queens.kernels.memory cimport CACHE_LINE, Buffer

cdef enum:
    BUNCH = 4  # vectors
    MAX_DEPTH = 34  # each level fixes one more of the 32 inner diagonals


cdef inline size_t drop_from_bunch(
    const uint32_t* source, uint32_t* to, size_t stride, uint32_t diagonals, uint32_t valid,
    int first_stream, int end_stream, int vectors,
) noexcept nogil:
    """Loads that follow a store whose address is still unknown are slow, so they all go first."""
    cdef:
        vec words[BUNCH][CODE + 2]
        uint32_t lanes[BUNCH]
        size_t kept = 0
        int i, stream
    for i in range(vectors):
        lanes[i] = vec_misses(vec_load(source + INNER * stride + i * LANES), vec_splat(diagonals))
        for stream in range(first_stream, end_stream):
            words[i][stream] = vec_load(source + stream * stride + i * LANES)
    for i in range(vectors):
        for stream in range(first_stream, end_stream):
            vec_pack(to + stream * stride + kept, lanes[i], words[i][stream])
        kept += mask_size(lanes[i] & valid)
    return kept


cdef inline size_t drop_users(
    const uint32_t* source, uint32_t* to, size_t stride, size_t count, uint32_t diagonals,
    int first_stream, int end_stream,
) noexcept nogil:
    """Copies some streams of the placements that use none of the inner `diagonals`."""
    cdef size_t done = 0, kept = 0
    while done + BUNCH * LANES <= count:
        kept += drop_from_bunch(
            source + done, to + kept, stride, diagonals, ~0u, first_stream, end_stream, BUNCH
        )
        done += BUNCH * LANES
    while done < count:
        kept += drop_from_bunch(
            source + done, to + kept, stride, diagonals, first_lanes(count - done), first_stream,
            end_stream, 1,
        )
        done += LANES
    return kept


cdef Span sieve_probes(Placements probes, Span source, Step step, int words) noexcept nogil:
    """Stacks the probes that pass `step` on top of the list that they come from."""
    cdef:
        size_t start = (source.start + source.size + 2 * LANES - 1) // LANES * LANES, kept
        const uint32_t* old = probes.words + source.start
        uint32_t* new = probes.words + start
    if step.block != NO_BLOCK and words == 1:  # a block needs the codes alone
        kept = drop_users(old, new, probes.stride, source.size, step.sieved, CODE, CODE + 1)
    elif step.block != NO_BLOCK:
        kept = drop_users(old, new, probes.stride, source.size, step.sieved, CODE, CODE + 2)
    elif words == 1:
        kept = drop_users(old, new, probes.stride, source.size, step.sieved, INNER, CODE + 1)
    else:
        kept = drop_users(old, new, probes.stride, source.size, step.sieved, INNER, CODE + 2)
    return Span(start, kept)


cdef inline void prefetch_block_after(Sieve sieve, size_t step) noexcept nogil:
    cdef:
        size_t i
        int block = NO_BLOCK, stream
    while block == NO_BLOCK and step + 1 < sieve.step_count:
        step += 1
        block = sieve.steps[step].block
    for i in range(BLOCK * 4 // CACHE_LINE):
        for stream in range(TRACE):
            prefetch(<char*>sieve.stream(stream, max(block, 0)) + i * CACHE_LINE, 0, 2)


@cython.final
@cython.internal
cdef class Walker:
    cdef Buffer table_memory, window_memory
    cdef Stop stop
    cdef vec* tables
    cdef Window* window
    cdef Screen screen

    def __cinit__(self, Stop stop):
        self.table_memory, self.window_memory = Buffer(), Buffer()
        self.tables = <vec*>self.table_memory.reserve(MAX_PAIRS * PAIR_TABLE * sizeof(vec))
        self.window = <Window*>memset(self.window_memory.reserve(sizeof(Window)), 0, sizeof(Window))
        self.stop, self.screen.pairs = stop, FEWEST_PAIRS

    cdef int walk(self, Sieve sieve, Colour colour, uint32_t a, Visit* visit) except -1 nogil:
        """Visits every fitting pair of a member and a probe on the rows `a`."""
        colour.list_on(a, True)
        if visit.shares:
            memset(visit.shares.by_code, 0, sizeof(visit.shares.by_code))
        self.take_down(sieve, &colour.squares, colour.listed, visit)
        if visit.shares:
            spread_over_squares(visit.shares.by_square, visit.shares.by_code, &colour.squares)
        return 0

    cdef int take_down(
        self, Sieve sieve, const Squares* squares, Placements probes, Visit* visit
    ) except -1 nogil:
        """The lists that pass each step stack up in `probes`."""
        cdef:
            Span lists[MAX_DEPTH]
            Span passed
            Step step
            size_t i
            int pairs = pairs_of(squares.rows)
        lists[0] = Span(0, probes.size)
        for i in range(sieve.step_count):
            self.stop.check()
            step = sieve.steps[i]
            passed = lists[step.depth]
            if step.sieved:
                probes.size = passed.start + passed.size
                probes.make_room(passed.size + 2 * LANES)
                passed = sieve_probes(probes, passed, step, code_words(pairs))
                lists[step.depth + 1] = passed
            if step.block != NO_BLOCK and passed.size:
                fill_pair_tables(
                    self.tables, <vec*>sieve.stream(INNER, step.block),
                    <vec*>sieve.stream(OUTER, step.block), sieve.diagonals, squares, step.shared,
                )
                prefetch_block_after(sieve, i)
                self.visit_block(
                    sieve, step.block, visit,
                    Reach(probes.stream(CODE) + passed.start, probes.stride, passed.size, pairs),
                )
        return 0

    cdef void visit_block(
        self, Sieve sieve, size_t block, Visit* visit, Reach reach
    ) noexcept nogil:
        cdef const uint32_t* offsets = sieve.stream(OFFSET, block)
        if visit.tallied:
            tally_block(self.window, self.tables, reach, offsets, visit)
        else:
            if visit.shares:
                visit.shares.of_block = visit.shares.by_member + block * BLOCK
            match_block(&self.screen, self.tables, reach, offsets, visit)
