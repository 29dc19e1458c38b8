# The tally kernel, for when many pairs fit: its cost hardly depends on how many.
#
# Probes with one tag share their table cells, so their fitting members are first added up in
# four bit planes: a count from 0 to 15 for each member of the block. After each WINDOW tags,
# records.pxi takes the counts to the table.

from libc.stdint cimport uint16_t, uint32_t

from bits cimport lowest_bit, unlikely
from vector cimport (
    LANES, first_lanes, mask_size, vec, vec_lane_numbers, vec_load, vec_meets, vec_pack, vec_select,
    vec_splat, vec_store,
)

cdef enum:
    FITS_NOTHING = 255  # as a code byte it would put two queens in one column
    MOST_PADDING = 3 * MAX_TAGS + 16


cdef inline size_t pad_runs(Reach reach, Placements padded, int words) noexcept nogil:
    """Copies the codes, with each tag's run padded by misses to a multiple of four."""
    cdef:
        uint32_t starts[MAX_TAGS + 17]
        size_t run, size, done = 0, runs = 0, kept = 0, stride = padded.stride
        uint32_t lanes, first = 1
        const uint32_t* codes
        uint32_t* to = padded.stream(CODE)
        vec changes, miss
        int word
    while done < reach.count:
        changes = vec_load(reach.codes + done) ^ vec_load(reach.codes + done - 1)
        lanes = (vec_meets(changes, vec_splat(TAG_MASK)) | first) & first_lanes(reach.count - done)
        vec_pack(starts + runs, lanes, vec_lane_numbers() + vec_splat(done))
        runs += mask_size(lanes)
        done, first = done + LANES, 0
    starts[runs] = reach.count
    for run in range(runs):
        codes, size, done = reach.codes + starts[run], starts[run + 1] - starts[run], 0
        while True:
            for _ in range(max(1, 8 // LANES)):  # most runs then take one pass
                # Past the run's end the difference is negative, and its top byte FITS_NOTHING.
                miss = (vec_splat(size - done - 1) - vec_lane_numbers()) >> 24
                vec_store(to + kept + done, vec_load(codes + done) | miss)
                for word in range(1, words):
                    vec_store(
                        to + word * stride + kept + done,
                        vec_load(codes + word * reach.stride + done),
                    )
                done += LANES
            if done >= size:
                break
        kept += (size + 3) // 4 * 4
    return kept


cdef void visit_carries(
    vec carries, size_t tag, const uint32_t* offsets, Visit* visit
) noexcept nogil:
    """Sixteen fitting pairs at once, for the members whose count just wrapped."""
    cdef:
        uint32_t bits, lanes = vec_meets(carries, carries)
        int lane
        uint16_t* cell
    while lanes:
        lane = lowest_bit(lanes)
        lanes &= lanes - 1
        bits = (<uint32_t*>&carries)[lane]
        while bits:
            cell = <uint16_t*>visit.cells + offsets[lowest_bit(bits) * LANES + lane] + tag
            bits &= bits - 1
            if visit.action == FILL_NARROW:
                cell[0] += 16
                visit.seen |= cell[0]
            else:
                add_to_total(visit, 16 * cell[0])


cdef inline vec add_bits(vec* plane, vec a, vec b) noexcept nogil:
    """A full adder in every bit: leaves the sum in `plane` and returns the carry."""
    cdef vec differ = a ^ b, carry = vec_select(differ, plane[0], a)
    plane[0] ^= differ
    return carry


cdef inline void tally_block_with(
    Window* window, vec* tables, Reach reach, Placements padded, const uint32_t* offsets,
    Visit* visit, int pairs,
) noexcept nogil:
    cdef:
        const uint32_t* codes = padded.stream(CODE)
        const uint32_t* end = codes + pad_runs(reach, padded, code_words(pairs))
        size_t tag, previous, first_tag, stride = padded.stride
        uint32_t tags
        vec planes[PLANES]
        vec twos[2]
        vec carry, same, counted
        int bit, half
    tables[FITS_NOTHING] = vec_splat(0)
    while codes < end:
        tag = previous = codes[0] >> TAG_SHIFT
        first_tag, tags, counted = tag - tag % WINDOW, 0, vec_splat(0)
        for bit in range(PLANES):
            planes[bit] = vec_splat(0)
        # No branch depends on where a tag's run ends, since none could be predicted.
        while True:
            same = vec_splat(-<uint32_t>(tag == previous))
            for bit in range(PLANES):
                planes[bit] &= same
            for half in range(2):
                twos[half] = add_bits(
                    &planes[0],
                    fitting_members(tables, codes + 2 * half, stride, pairs),
                    fitting_members(tables, codes + 2 * half + 1, stride, pairs),
                )
            counted |= planes[0] | twos[0] | twos[1]
            carry = add_bits(&planes[1], twos[0], twos[1])
            for bit in range(2, PLANES):
                planes[bit], carry = planes[bit] ^ carry, planes[bit] & carry
            for bit in range(PLANES):
                window.planes[tag % WINDOW][bit] = planes[bit]
            tags |= 1u << (tag % WINDOW)
            if unlikely(vec_meets(carry, carry)):
                visit_carries(carry, tag, offsets, visit)
            codes += 4
            previous, tag = tag, codes[0] >> TAG_SHIFT
            if codes == end or tag >= first_tag + WINDOW:
                break
        close_window(window, first_tag, tags, counted, offsets, visit)


cdef void tally_block(
    Window* window, vec* tables, Reach reach, Placements padded, const uint32_t* offsets,
    Visit* visit,
) noexcept nogil:
    """`padded` is scratch space, with room for MOST_PADDING more than the probes."""
    if reach.pairs == 2:
        tally_block_with(window, tables, reach, padded, offsets, visit, 2)
    elif reach.pairs == 3:
        tally_block_with(window, tables, reach, padded, offsets, visit, 3)
    elif reach.pairs == 4:
        tally_block_with(window, tables, reach, padded, offsets, visit, 4)
    elif reach.pairs == 5:
        tally_block_with(window, tables, reach, padded, offsets, visit, 5)
    else:
        tally_block_with(window, tables, reach, padded, offsets, visit, reach.pairs)
