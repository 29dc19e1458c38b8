# Takes a list of probes down a sieve tree, and hands each block the probes that reach it.

cimport cython
from libc.stdint cimport uint32_t
from libc.string cimport memset

from bits cimport prefetch
from vector cimport LANES, first_lanes, mask_size, vec, vec_load, vec_misses, vec_pack, vec_splat

from queens.kernels.control cimport Stop
from queens.kernels.memory cimport CACHE_LINE, Buffer

cdef enum:
    MAX_DEPTH = 34  # each level fixes one more of the 32 inner diagonals


cdef inline size_t drop_users(
    const uint32_t* source, uint32_t* to, size_t stride, size_t count, uint32_t diagonals,
    int first_stream, int end_stream,
) noexcept nogil:
    """Copies some streams of the placements that use none of the inner `diagonals`."""
    cdef:
        size_t done = 0, kept = 0
        uint32_t lanes = 0
        int stream
    while done < count:
        lanes = vec_misses(vec_load(source + INNER * stride + done), vec_splat(diagonals))
        for stream in range(first_stream, end_stream):
            vec_pack(to + stream * stride + kept, lanes, vec_load(source + stream * stride + done))
        kept += mask_size(lanes)
        done += LANES
    return kept - mask_size(lanes & ~first_lanes(count + LANES - done))


cdef Span sieve_probes(Placements probes, Span source, Step step, int words) noexcept nogil:
    """Stacks the probes that pass `step` on top of the list that they come from."""
    cdef:
        size_t start = (source.start + source.size + 2 * LANES - 1) // LANES * LANES, kept
        const uint32_t* old = probes.words + source.start
        uint32_t* new = probes.words + start
    if step.is_block and words == 1:  # a block needs the codes alone
        kept = drop_users(old, new, probes.stride, source.size, step.sieved, CODE, CODE + 1)
    elif step.is_block:
        kept = drop_users(old, new, probes.stride, source.size, step.sieved, CODE, CODE + 2)
    elif words == 1:
        kept = drop_users(old, new, probes.stride, source.size, step.sieved, INNER, CODE + 1)
    else:
        kept = drop_users(old, new, probes.stride, source.size, step.sieved, INNER, CODE + 2)
    return Span(start, kept)


cdef inline void prefetch_all(const void* start, size_t size) noexcept nogil:
    cdef size_t line
    for line in range(size // CACHE_LINE):
        prefetch(<const char*>start + line * CACHE_LINE, 0, 2)


@cython.final
@cython.internal
cdef class Walker:
    cdef Buffer table_memory, window_memory
    cdef Placements padded
    cdef Stop stop
    cdef vec* tables
    cdef Window* window

    def __cinit__(self, Stop stop):
        self.table_memory, self.window_memory, self.padded = Buffer(), Buffer(), Placements()
        self.tables = <vec*>self.table_memory.reserve(MAX_PAIRS * PAIR_TABLE * sizeof(vec))
        self.window = <Window*>memset(self.window_memory.reserve(sizeof(Window)), 0, sizeof(Window))
        self.stop = stop

    cdef int walk(
        self, Sieve sieve, const Squares* squares, Placements probes, Visit* visit
    ) except -1 nogil:
        """Visits every fitting pair of a member and a probe. The lists stack up in `probes`."""
        cdef:
            Span lists[MAX_DEPTH]
            Span passed
            Step step
            size_t i, block = 0
            int pairs = pairs_of(squares.rows)
        lists[0] = Span(0, probes.size)
        self.padded.make_room(probes.size + MOST_PADDING)
        for i in range(sieve.steps):
            self.stop.check()
            step = (<Step*>sieve.step_memory.data)[i]
            passed = lists[step.depth]
            if step.sieved:
                probes.size = passed.start + passed.size
                probes.make_room(passed.size + 2 * LANES)
                passed = sieve_probes(probes, passed, step, code_words(pairs))
                lists[step.depth + 1] = passed
            if step.is_block and passed.size:
                fill_pair_tables(
                    self.tables, sieve.sliced(block), sieve.diagonals, squares, step.shared
                )
                self.visit_block(
                    sieve, block, visit,
                    Reach(probes.stream(CODE) + passed.start, probes.stride, passed.size, pairs),
                )
            block += step.is_block
        return 0

    cdef void visit_block(
        self, Sieve sieve, size_t block, Visit* visit, Reach reach
    ) noexcept nogil:
        cdef const uint32_t* places = block * BLOCK + (
            <uint32_t*>sieve.target_memory.data if visit.tallied else sieve.members.stream(CODE)
        )
        if block + 1 < sieve.blocks:
            prefetch_all(sieve.sliced(block + 1), sieve.diagonals * sizeof(vec))
            prefetch_all(places + BLOCK, BLOCK * 4)
        if visit.tallied:
            tally_block(self.window, self.tables, reach, self.padded, places, visit)
        else:
            match_block(self.tables, reach, places, visit)
