# Turns a window's bit planes (see tally.pxi) into one record of counts for each member, and
# applies the records to the table: one cache line of cells for each member.
#
# A member's *target* packs where its cells and its record are.

from libc.stdint cimport uint16_t, uint32_t, uint64_t

from vector cimport (
    LANES, mask_size, vec, vec_dot_halves, vec_lane_numbers, vec_load, vec_meets, vec_pack,
    vec_repeat, vec_select, vec_splat, vec_store, vec_zip_high, vec_zip_low,
)

cdef enum:
    PLANES = 4
    RECORD_BYTES = 16  # a count of four bits for each tag of the window
    RECORD_BITS = 9  # a target's low bits; above them is the member's offset, in windows


cdef struct Window:
    vec planes[WINDOW + 1][PLANES]  # by tag; the last stays zero
    vec records[8][RECORD_BYTES]
    uint32_t targets[33 * 16]  # of the members with a count


cdef inline vec targets_of(const uint32_t* offsets, int bit) noexcept nogil:
    """For the members that are this bit of each lane. Offsets are multiples of WINDOW."""
    cdef vec lanes = vec_lane_numbers()
    cdef vec records = (lanes & vec_splat(3)) * vec_splat(LANES) + (lanes >> 2)
    records += vec_splat((bit % 8 * 16 + bit // 8) * (LANES // 4))
    return (vec_load(offsets + bit * LANES) * vec_splat((1 << RECORD_BITS) // WINDOW)) | records


cdef inline uint16_t* cells_of(uint16_t* cells, size_t target) noexcept nogil:
    return cells + (target >> RECORD_BITS) * WINDOW


cdef inline vec counts_of(const Window* window, size_t target, int part) noexcept nogil:
    """One vector's worth of a record's counts, widened to 16 bits."""
    cdef size_t record = target % (1 << RECORD_BITS)
    cdef vec shifts = (vec_lane_numbers() & vec_splat(12)) + vec_splat(part * LANES)
    cdef vec counts = vec_repeat(<char*>window.records + record * RECORD_BYTES)
    return (counts >> shifts) & vec_splat(0xf000f)


cdef inline void swap_bits(vec* low, vec* high, int distance, uint32_t mask) noexcept nogil:
    cdef vec chosen = vec_splat(mask), a = low[0], b = high[0]
    low[0] = vec_select(chosen, a, b << distance)
    high[0] = vec_select(chosen, a >> distance, b)


cdef inline void zip_round(vec* to, const vec* rows, int count, int size) noexcept nogil:
    """Done log2(count) times, this transposes each 16-byte column of the rows."""
    cdef int i
    for i in range(count // 2):
        to[2 * i] = vec_zip_low(rows[i], rows[i + count // 2], size)
        to[2 * i + 1] = vec_zip_high(rows[i], rows[i + count // 2], size)


cdef void make_records(Window* window, uint32_t tags) noexcept nogil:
    """Nibble 4i + j of a record is the count for tag 8j + i. Only `tags` have valid planes."""
    cdef:
        vec rows[16]
        vec zipped[16]
        const vec* planes
        size_t byte, bit, i, tag
    for byte in range(RECORD_BYTES):
        for i in range(2):
            tag = (2 * byte + i) % 4 * 8 + byte // 2
            planes = window.planes[WINDOW - ((WINDOW - tag) & -<size_t>((tags >> tag) & 1))]
            for bit in range(PLANES):
                rows[PLANES * i + bit] = planes[bit]
        for i in range(4):
            swap_bits(&rows[i], &rows[i + 4], 4, 0x0f0f0f0f)
        for i in range(4):
            swap_bits(&rows[i + (i & 2)], &rows[i + (i & 2) + 2], 2, 0x33333333)
        for i in range(4):
            swap_bits(&rows[2 * i], &rows[2 * i + 1], 1, 0x55555555)
        for bit in range(8):
            window.records[bit][byte] = rows[bit]
    for bit in range(8):
        zip_round(zipped, window.records[bit], 16, 1)
        zip_round(rows, zipped, 16, 1)
        zip_round(zipped, rows, 16, 1)
        zip_round(window.records[bit], zipped, 16, 1)


cdef void add_records(Window* window, size_t count, uint16_t* cells, Visit* visit) noexcept nogil:
    cdef:
        vec sums, seen = vec_splat(0)
        uint16_t* to
        size_t i, target
        int part
    for i in range(count):
        target = window.targets[i]
        for part in range(WINDOW // (2 * LANES)):
            to = cells_of(cells, target) + 2 * LANES * part
            sums = vec_load(to) + counts_of(window, target, part)
            vec_store(to, sums)
            seen |= sums
    for i in range(2 * LANES):
        visit.seen |= (<uint16_t*>&seen)[i]


cdef inline vec dot_record(const Window* window, size_t i, uint16_t* cells) noexcept nogil:
    cdef:
        vec sums = vec_splat(0)
        size_t target = window.targets[i]
        int part
    for part in range(WINDOW // (2 * LANES)):
        sums += vec_dot_halves(
            vec_load(cells_of(cells, target) + 2 * LANES * part), counts_of(window, target, part)
        )
    return sums


cdef void sum_records(Window* window, size_t count, uint16_t* cells, Visit* visit) noexcept nogil:
    cdef:
        vec sums = vec_splat(0)  # a lane takes at most 1,024 products, each below 2^19
        size_t i
        uint64_t subtotal = 0
    for i in range(count // 2):
        sums += dot_record(window, 2 * i, cells) + dot_record(window, 2 * i + 1, cells)
    if count % 2:
        sums += dot_record(window, count - 1, cells)
    for i in range(LANES):
        subtotal += (<uint32_t*>&sums)[i]
    add_to_total(visit, subtotal)


cdef void close_window(
    Window* window, size_t first_tag, uint32_t tags, vec counted, const uint32_t* offsets,
    Visit* visit,
) noexcept nogil:
    """Visits the cells of the members in `counted`; the others have nothing to add."""
    cdef:
        size_t count = 0
        uint32_t lanes
        int bit
    for bit in range(32):
        lanes = vec_meets(counted, vec_splat(1))
        counted >>= 1
        vec_pack(window.targets + count, lanes, targets_of(offsets, bit))
        count += mask_size(lanes)
    if count:
        make_records(window, tags)
        if visit.action == FILL_NARROW:
            add_records(window, count, <uint16_t*>visit.cells + first_tag, visit)
        else:
            sum_records(window, count, <uint16_t*>visit.cells + first_tag, visit)
