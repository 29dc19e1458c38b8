# The tally kernel, for when many pairs fit: its cost hardly depends on how many.
#
# Probes with one tag share their table cells, so their fitting members are first added up in
# four bit planes: a count from 0 to 15 for each member of the block. After each span of
# tags, records.pxi takes the counts to the table.

from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t

from bits cimport lowest_bit, unlikely
from vector cimport (
    LANES, first_lanes, mask_size, vec, vec_lane_numbers, vec_load, vec_majority, vec_meets,
    vec_pack, vec_splat,
)

cdef enum:
    FITS_NOTHING = 255  # as a code byte it would put two queens in one column
    GROUP = 4  # probes that are added at once

# By the number of probes in a run's last group: what turns the others into misses.
cdef uint64_t[2 * GROUP] MISSES = [
    0, 0, 0xff00000000, 0xff000000ff, 0, 0xff000000ff, 0, 0xff00000000
]


cdef inline size_t find_runs(uint32_t* starts, Reach reach) noexcept nogil:
    """Lists where each tag's probes start, and then their end. Returns the number of runs."""
    cdef:
        size_t done = 0, runs = 0
        uint32_t lanes, first = 1
        vec changes, places = vec_lane_numbers()
    while done < reach.count:
        changes = vec_load(reach.codes + done) ^ vec_load(reach.codes + done - 1)
        lanes = vec_meets(changes, vec_splat(TAG_MASK)) | first
        if done + LANES > reach.count:
            lanes &= first_lanes(reach.count - done)
        vec_pack(starts + runs, lanes, places)
        runs += mask_size(lanes)
        places += vec_splat(LANES)
        done, first = done + LANES, 0
    starts[runs] = reach.count
    return runs


cdef inline void visit_sixteen(cell_t* cell, Visit* visit) noexcept nogil:
    if visit.fills:
        cell[0] = min(cell[0] + 16ULL, <cell_t>-1)
    else:
        add_to_total(visit, 16 * cell[0])


cdef void visit_carries(
    vec carries, size_t tag, const uint32_t* offsets, Visit* visit
) noexcept nogil:
    """Sixteen fitting pairs at once, for the members whose count just wrapped."""
    cdef:
        uint32_t bits, lanes = vec_meets(carries, carries)
        int lane
        size_t cell
    while lanes:
        lane = lowest_bit(lanes)
        lanes &= lanes - 1
        bits = (<uint32_t*>&carries)[lane]
        while bits:
            cell = offsets[lowest_bit(bits) * LANES + lane] + tag
            bits &= bits - 1
            if visit.cell_size == 1:
                visit_sixteen(<uint8_t*>visit.cells + cell, visit)
            else:
                visit_sixteen(<uint16_t*>visit.cells + cell, visit)


cdef inline vec add_bits(vec* plane, vec a, vec b) noexcept nogil:
    """A full adder in every bit: leaves the sum in `plane` and returns the carry."""
    cdef vec carry = vec_majority(plane[0], a, b)
    plane[0] ^= a ^ b
    return carry


cdef inline vec add_group(
    vec* planes, const vec* tables, const uint32_t* codes, size_t stride, const uint64_t* misses,
    int pairs,
) noexcept nogil:
    """Adds the members that fit each of four probes. Returns those whose count wraps."""
    cdef:
        vec members[2]
        vec twos[2]
        vec carry
        int half, bit
    for half in range(2):
        fitting_members(
            members, tables, codes + 2 * half, stride, misses[half] if misses else 0, pairs
        )
        twos[half] = add_bits(&planes[0], members[0], members[1])
    carry = add_bits(&planes[1], twos[0], twos[1])
    for bit in range(2, PLANES):
        planes[bit], carry = planes[bit] ^ carry, planes[bit] & carry
    return carry


cdef inline void tally_run(
    vec* to, const vec* tables, const uint32_t* codes, size_t size, size_t stride,
    const uint32_t* offsets, Visit* visit, int pairs,
) noexcept nogil:
    """Leaves the counts of one tag's probes in the planes `to`."""
    cdef:
        size_t last = (size - 1) // GROUP * GROUP, done
        vec planes[PLANES]
        vec carry
        int bit
    for bit in range(PLANES):
        planes[bit] = vec_splat(0)
    # The part group goes first, since no count can wrap yet.
    add_group(planes, tables, codes + last, stride, MISSES + 2 * (size % GROUP), pairs)
    for done in range(last // GROUP):
        carry = add_group(planes, tables, codes + GROUP * done, stride, NULL, pairs)
        if unlikely(vec_meets(carry, carry)):
            visit_carries(carry, codes[0] >> TAG_SHIFT, offsets, visit)
    for bit in range(PLANES):
        to[bit] = planes[bit]


cdef inline void tally_block_with(
    Window* window, vec* tables, Reach reach, const uint32_t* offsets, Visit* visit, int pairs
) noexcept nogil:
    cdef:
        uint32_t starts[MAX_TAGS + 17]
        size_t run, tag, last_tag = reach.codes[0] >> TAG_SHIFT, runs = find_runs(starts, reach)
    tables[FITS_NOTHING] = vec_splat(0)
    for run in range(runs):
        tag = reach.codes[starts[run]] >> TAG_SHIFT
        if tag // SPAN != last_tag // SPAN:
            close_span(window, last_tag, offsets, visit)
        last_tag = tag
        tally_run(
            window.planes[tag % SPAN], tables, reach.codes + starts[run],
            starts[run + 1] - starts[run], reach.stride, offsets, visit, pairs,
        )
    close_span(window, last_tag, offsets, visit)


cdef void tally_block(
    Window* window, vec* tables, Reach reach, const uint32_t* offsets, Visit* visit
) noexcept nogil:
    if reach.pairs == 2:
        tally_block_with(window, tables, reach, offsets, visit, 2)
    elif reach.pairs == 3:
        tally_block_with(window, tables, reach, offsets, visit, 3)
    elif reach.pairs == 4:
        tally_block_with(window, tables, reach, offsets, visit, 4)
    else:
        tally_block_with(window, tables, reach, offsets, visit, reach.pairs)
