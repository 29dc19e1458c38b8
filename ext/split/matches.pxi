# The match kernel, for when few pairs fit: it visits them one by one.
#
# Few bits survive the pair tables, at unpredictable places, so no branch looks at them. Lanes
# with a survivor are packed into a queue, with a label that names the probe's tag and the lane.
# Each pass over the queue turns the lowest bit of every word into a match, and keeps the words
# that have more. Only the table look-up of each match is scalar.
#
# Where most probes fit no member at all, a screen goes first. It looks up only as many of a probe's
# pairs of rows as it takes to drop nine in ten, and learns on the way how many that is.

from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memset

from vector cimport (
    LANES, first_lanes, mask_size, vec, vec_bit_position, vec_lane_numbers, vec_load, vec_meets,
    vec_pack, vec_splat, vec_store,
)

cdef enum:
    PROBES_AT_ONCE = 8
    MEMBER_BITS = 9
    QUEUE_TARGET = 256
    QUEUE_ROOM = QUEUE_TARGET + (PROBES_AT_ONCE + 1) * 16
    FEWEST_PAIRS = 3
    JUDGED_AFTER = 8192  # probes
    IDLE_JUDGEMENTS = 15  # between trials, while it drops too few to pay


cdef struct Queue:
    uint32_t words[QUEUE_ROOM]
    uint32_t labels[QUEUE_ROOM]
    uint32_t matches[QUEUE_ROOM]  # the probe's tag in the top byte, the member at the bottom


cdef inline size_t cell_of(const uint32_t* offsets, uint32_t match) noexcept nogil:
    return offsets[<uint16_t>match] + (match >> TAG_SHIFT)


cdef inline uint64_t sum_cells(
    const cell_t* cells, const uint32_t* offsets, const uint32_t* matches, size_t count
) noexcept nogil:
    cdef uint64_t total = 0
    cdef size_t i, j
    for i in range(count // 8):
        for j in range(8):
            total += cells[cell_of(offsets, matches[8 * i + j])]
    for i in range(count // 8 * 8, count):
        total += cells[cell_of(offsets, matches[i])]
    return total


cdef inline void share_cells(
    const cell_t* cells, const uint32_t* offsets, const uint32_t* matches, size_t count,
    Visit* visit,
) noexcept nogil:
    """Sums and shares out matches that have their probe's number above the member's."""
    cdef:
        uint64_t share, total = 0, factor = visit.factor
        uint64_t* by_member = visit.shares.of_block
        uint64_t* by_probe = visit.shares.by_probe
        size_t i, match, member
    for i in range(count):
        match = matches[i]
        member = match % (1 << MEMBER_BITS)
        share = cells[offsets[member] + (match >> TAG_SHIFT)]
        total += share
        by_member[member] += share * factor
        by_probe[(match >> MEMBER_BITS) % PROBES_PER_BATCH] += share
    add_to_total(visit, total)


cdef inline void visit_cells(
    cell_t* cells, const uint32_t* offsets, const uint32_t* matches, size_t count, Visit* visit
) noexcept nogil:
    cdef size_t i
    cdef cell_t* cell
    if visit.fills:
        for i in range(count):
            cell = cells + cell_of(offsets, matches[i])
            cell[0] += cell[0] != <cell_t>-1
    elif visit.shares:
        share_cells(cells, offsets, matches, count, visit)
    else:
        add_to_total(visit, sum_cells(cells, offsets, matches, count))


cdef size_t visit_lowest_bits(
    Queue* queue, size_t count, const uint32_t* offsets, Visit* visit
) noexcept nogil:
    """One pass over the queue. Returns the number of words left in it."""
    cdef:
        size_t i = 0, kept = 0
        vec words, labels, rest
        uint32_t more
    while i < count:
        words, labels = vec_load(queue.words + i), vec_load(queue.labels + i)
        rest = words & (words - vec_splat(1))
        vec_store(queue.matches + i, labels + vec_bit_position(words ^ rest) * vec_splat(LANES))
        more = vec_meets(rest, rest) & first_lanes(count - i)
        vec_pack(queue.words + kept, more, rest)
        vec_pack(queue.labels + kept, more, labels)
        kept += mask_size(more)
        i += LANES
    if visit.cell_size == 1:
        visit_cells(<uint8_t*>visit.cells, offsets, queue.matches, count, visit)
    elif visit.cell_size == 2:
        visit_cells(<uint16_t*>visit.cells, offsets, queue.matches, count, visit)
    else:
        visit_cells(<uint32_t*>visit.cells, offsets, queue.matches, count, visit)
    return kept


cdef inline size_t enqueue(
    Queue* queue, size_t queued, vec members, const uint32_t* codes, size_t probe, bint numbered
) noexcept nogil:
    cdef:
        uint32_t lanes = vec_meets(members, members)
        vec labels = (vec_splat(codes[probe]) & vec_splat(TAG_MASK)) | vec_lane_numbers()
    if numbered:
        labels |= vec_splat(probe << MEMBER_BITS)
    vec_pack(queue.words + queued, lanes, members)
    vec_pack(queue.labels + queued, lanes, labels)
    return queued + mask_size(lanes)


cdef inline void match_with(
    const vec* tables, Reach reach, const uint32_t* offsets, Visit* visit, int pairs, bint numbered
) noexcept nogil:
    cdef:
        Queue queue
        const uint32_t* codes = reach.codes
        size_t i, done = 0, queued = 0
        vec members[PROBES_AT_ONCE]
    # Loads that follow a store whose address is still unknown are slow, so they go in bunches.
    while done + PROBES_AT_ONCE <= reach.count:
        for i in range(PROBES_AT_ONCE // 2):
            fitting_members(members + 2 * i, tables, codes + done + 2 * i, reach.stride, 0, pairs)
        for i in range(PROBES_AT_ONCE):
            queued = enqueue(&queue, queued, members[i], codes, done + i, numbered)
        done += PROBES_AT_ONCE
        while queued > QUEUE_TARGET:
            queued = visit_lowest_bits(&queue, queued, offsets, visit)
    for i in range(done, reach.count):
        fitting_members(members, tables, codes + i, reach.stride, 0, pairs)
        queued = enqueue(&queue, queued, members[0], codes, i, numbered)
    while queued:
        queued = visit_lowest_bits(&queue, queued, offsets, visit)


cdef void match_and_share(
    const vec* tables, Reach reach, const uint32_t* offsets, Visit* visit
) noexcept nogil:
    """Also gathers each placement's share of the sum."""
    cdef Sharing* shares = visit.shares
    cdef size_t i
    memset(shares.by_probe, 0, reach.count * sizeof(uint64_t))
    if reach.pairs == 3:
        match_with(tables, reach, offsets, visit, 3, True)
    else:
        match_with(tables, reach, offsets, visit, reach.pairs, True)
    for i in range(reach.count):
        add_by_code(
            shares.by_code, reach.codes + i, reach.stride, reach.pairs,
            shares.by_probe[i] * visit.factor,
        )


cdef struct Screen:
    int pairs
    int idle
    size_t seen, passed
    uint32_t lanes[PROBES_PER_BATCH + 16]  # for each probe, those with a member that may fit
    uint32_t codes[2 * (PROBES_PER_BATCH + 16)]


cdef inline void look_up(uint32_t* lanes, const vec* tables, Reach reach, int pairs) noexcept nogil:
    cdef:
        vec members[2]
        size_t i, half, probe
    for i in range((reach.count + 3) // 4):
        for half in range(2):
            probe = 4 * i + 2 * half
            fitting_members(members, tables, reach.codes + probe, reach.stride, 0, pairs)
            lanes[probe] = vec_meets(members[0], members[0])
            lanes[probe + 1] = vec_meets(members[1], members[1])


cdef Reach screened(Screen* screen, const vec* tables, Reach reach) noexcept nogil:
    """Returns those of up to PROBES_PER_BATCH probes that may fit a member."""
    cdef:
        Reach passed = Reach(&screen.codes[0], PROBES_PER_BATCH + 16, 0, reach.pairs)
        size_t done = 0
        uint32_t kept
        int word, pairs = min(screen.pairs, reach.pairs)
    if screen.idle:
        judge(screen, reach, reach.count)
        return reach
    # A constant number of pairs lets the compiler unroll the look-up.
    if pairs == 3:
        look_up(screen.lanes, tables, reach, 3)
    elif pairs == 4:
        look_up(screen.lanes, tables, reach, 4)
    elif pairs == 5:
        look_up(screen.lanes, tables, reach, 5)
    else:
        return reach
    while done < reach.count:
        kept = vec_meets(vec_load(screen.lanes + done), vec_load(screen.lanes + done))
        kept &= first_lanes(reach.count - done)
        for word in range(code_words(reach.pairs)):
            vec_pack(
                screen.codes + word * passed.stride + passed.count, kept,
                vec_load(reach.codes + word * reach.stride + done),
            )
        passed.count += mask_size(kept)
        done += LANES
    judge(screen, reach, passed.count)
    return passed


cdef inline void judge(Screen* screen, Reach reach, size_t passed) noexcept nogil:
    screen.seen += reach.count
    screen.passed += passed
    if screen.seen < JUDGED_AFTER:
        return
    if screen.idle:
        screen.idle -= 1
    elif screen.pairs < min(reach.pairs, 5) and 10 * screen.passed > screen.seen:
        screen.pairs += 1
    elif screen.pairs > FEWEST_PAIRS and 50 * screen.passed < screen.seen:
        screen.pairs -= 1
    elif 2 * screen.passed > screen.seen:
        screen.idle = IDLE_JUDGEMENTS
    screen.seen = screen.passed = 0


cdef void match_block(
    Screen* screen, const vec* tables, Reach reach, const uint32_t* offsets, Visit* visit
) noexcept nogil:
    cdef size_t left = reach.count
    cdef Reach passed
    while left:
        reach.count = min(left, <size_t>PROBES_PER_BATCH)
        passed = screened(screen, tables, reach)
        # A constant number of pairs lets the compiler unroll the innermost loop.
        if visit.shares:
            match_and_share(tables, passed, offsets, visit)
        elif reach.pairs == 3:
            match_with(tables, passed, offsets, visit, 3, False)
        elif reach.pairs == 4:
            match_with(tables, passed, offsets, visit, 4, False)
        elif reach.pairs == 5:
            match_with(tables, passed, offsets, visit, 5, False)
        else:
            match_with(tables, passed, offsets, visit, reach.pairs, False)
        reach.codes, left = reach.codes + reach.count, left - reach.count
