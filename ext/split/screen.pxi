# Screens a block's probes for the match kernel, where most of them fit no member at all.
#
# A screen looks up only as many of a probe's pairs of rows as it takes to drop nine in ten, and
# queues nothing. How many that is differs from block to block, so it is learnt on the way.

from libc.stdint cimport uint32_t

from vector cimport LANES, first_lanes, mask_size, vec, vec_load, vec_meets, vec_pack

cdef enum:
    FEWEST_PAIRS = 3
    JUDGED_AFTER = 8192  # probes
    IDLE_JUDGEMENTS = 15  # between trials, while it drops too few to pay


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
