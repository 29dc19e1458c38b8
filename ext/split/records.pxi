# Turns bit planes (see tally.pxi) into one record of counts for each member, and applies the
# records to the table: a few cache lines of cells for each member. A record has the counts of
# WINDOW tags, so a line of one-byte cells takes two.

from libc.stdint cimport uint16_t, uint32_t, uint64_t

from bits cimport prefetch
from vector cimport (
    LANES, mask_size, vec, vec_add_capped, vec_add_dot, vec_lane, vec_lane_numbers, vec_load,
    vec_meets, vec_pack, vec_repeat, vec_repeat_two, vec_splat, vec_store, vec_swap_bits,
    vec_zip_high, vec_zip_low,
)

from queens.kernels.memory cimport CACHE_LINE

cdef enum:
    PLANES = 4
    WINDOWS = 4
    SPAN = WINDOWS * WINDOW  # the tags that go to the table together
    AHEAD = 12  # members, for prefetching
    DENSE_FROM = 38  # of 64 members
    RECORD_BYTES = 16  # a count of four bits for each tag of the window
    LINE_PARTS = CACHE_LINE // (4 * LANES)


cdef struct Window:
    vec planes[SPAN][PLANES]  # by tag; zero between spans
    vec records[WINDOWS][8][RECORD_BYTES]
    # Of the members with a count: the line of its cells, over 16 bits for its record's place.
    uint32_t targets[33 * 16]


cdef inline void zip_round(vec* to, const vec* rows, int count, int size) noexcept nogil:
    """Done log2(count) times, this transposes each 16-byte column of the rows."""
    cdef int i
    for i in range(count // 2):
        to[2 * i] = vec_zip_low(rows[i], rows[i + count // 2], size)
        to[2 * i + 1] = vec_zip_high(rows[i], rows[i + count // 2], size)


cdef inline size_t tag_of_nibble(size_t nibble, int cell_size) noexcept nogil:
    """Shifted by one nibble after another, a record then gives the tags' counts in order."""
    return nibble % 2 * 16 + nibble // 2 if cell_size == 1 else nibble % 4 * 8 + nibble // 4


cdef vec make_records(Window* window, size_t source, size_t to, int cell_size) noexcept nogil:
    """Empties one window's planes into some records, and returns the members with a count."""
    cdef:
        vec rows[16]
        vec zipped[16]
        vec counted = vec_splat(0)
        vec* planes
        vec* records = window.records[to][0]
        size_t byte, bit, i, next_tag = tag_of_nibble(1, cell_size)
    for byte in range(RECORD_BYTES):
        planes = window.planes[source * WINDOW + tag_of_nibble(2 * byte, cell_size)]
        for i in range(2):
            for bit in range(PLANES):
                rows[PLANES * i + bit] = planes[bit]
                counted |= planes[bit]
                planes[bit] = vec_splat(0)
            planes += next_tag * PLANES
        for i in range(4):
            vec_swap_bits(&rows[i], &rows[i + 4], 4, 0x0f0f0f0f)
        for i in range(4):
            vec_swap_bits(&rows[i + (i & 2)], &rows[i + (i & 2) + 2], 2, 0x33333333)
        for i in range(4):
            vec_swap_bits(&rows[2 * i], &rows[2 * i + 1], 1, 0x55555555)
        for bit in range(8):
            records[bit * RECORD_BYTES + byte] = rows[bit]
    for bit in range(8):
        zip_round(zipped, records + bit * RECORD_BYTES, 16, 1)
        zip_round(rows, zipped, 16, 1)
        zip_round(zipped, rows, 16, 1)
        zip_round(records + bit * RECORD_BYTES, zipped, 16, 1)
    return counted


cdef inline size_t record_of(size_t bit, size_t lane) noexcept nogil:
    """The number of the record of the member that is this bit of this lane."""
    return (bit % 8 * 16 + lane % 4 * 4 + bit // 8) * (LANES // 4) + lane // 4


cdef inline vec counts_of(const char* record, int part, int cell_size) noexcept nogil:
    """One vector's worth of a member's counts, widened to the size of a cell."""
    cdef:
        const char* second = record + BLOCK * RECORD_BYTES
        vec counts, shifts = (vec_lane_numbers() & vec_splat(12)) + vec_splat(part * LANES)
    if cell_size == 2:
        return (vec_repeat(record) >> shifts) & vec_splat(0xf000f)
    if LINE_PARTS == 1:
        counts = vec_repeat_two(record, second)
    else:
        counts = vec_repeat(record if 2 * part < LINE_PARTS else second)
    return (counts >> (shifts & vec_splat(4))) & vec_splat(0x0f0f0f0f)


cdef inline void apply_record(
    vec* sums, char* line, const char* record, bint fills, int cell_size
) noexcept nogil:
    cdef int part
    cdef vec counts
    for part in range(LINE_PARTS):
        counts = counts_of(record, part, cell_size)
        if fills:
            vec_store(line, vec_add_capped(vec_load(line), counts, cell_size))
        else:
            sums[0] = vec_add_dot(sums[0], vec_load(line), counts, cell_size)
        line += sizeof(vec)


cdef inline void apply_to_all(
    vec* sums, const Window* window, char* cells, const uint32_t* offsets, size_t lines, bint fills,
    int cell_size,
) noexcept nogil:
    """Takes a member's lines together: the caches fetch neighbours faster than scattered ones."""
    cdef:
        size_t bit, quarter, lane, line
        const char* records
        char* column
    for bit in range(32):
        for quarter in range(LANES // 4):
            records = <char*>window.records + record_of(bit, 4 * quarter) * RECORD_BYTES
            for lane in range(4):
                for line in range(lines):
                    column = cells + line * CACHE_LINE
                    if cell_size == 2:
                        prefetch(column + 2 * <size_t>offsets[lane + AHEAD], 0, 3)
                    apply_record(
                        &sums[lane], column + cell_size * <size_t>offsets[lane],
                        records + (record_of(0, lane) + line * BLOCK) * RECORD_BYTES, fills,
                        cell_size,
                    )
            offsets += 4


cdef size_t list_targets(Window* window, vec counted, const uint32_t* offsets) noexcept nogil:
    """For two-byte cells. Returns how many there are."""
    cdef:
        vec places, lanes = vec_lane_numbers()
        size_t bit, byte, count = 0
        uint32_t kept
    places = ((lanes & vec_splat(3)) * vec_splat(LANES) + (lanes >> 2)) * vec_splat(2)
    for byte in range(4):
        for bit in range(8):
            kept = vec_meets(counted, vec_splat(1u << (8 * byte + bit)))
            vec_pack(
                window.targets + count, kept,
                vec_load(offsets + (8 * byte + bit) * LANES) * vec_splat((1 << 16) // WINDOW)
                + places + vec_splat(2 * record_of(8 * byte + bit, 0)),
            )
            count += mask_size(kept)
    return count


cdef inline void apply_to_target(
    vec* sums, const Window* window, char* cells, size_t target, bint fills
) noexcept nogil:
    """A record's place, in eight bytes, is below 2^10, so one shift gets the line's address."""
    cdef const char* record = <char*>window.records + 8 * <size_t><uint16_t>target
    apply_record(sums, cells + (target >> 10), record, fills, 2)


cdef inline void apply_to_targets(
    vec* sums, const Window* window, char* cells, size_t targets, bint fills
) noexcept nogil:
    cdef size_t i, j
    for i in range(targets // 4):
        for j in range(4):
            apply_to_target(&sums[j], window, cells, window.targets[4 * i + j], fills)
    for i in range(targets // 4 * 4, targets):
        apply_to_target(&sums[0], window, cells, window.targets[i], fills)


cdef inline bint is_dense(vec counted) noexcept nogil:
    """Whether too few members lack a count for skipping them to pay, to judge by 64 of them."""
    cdef size_t i, found = 0
    for i in range(64 // LANES):
        found += mask_size(vec_meets(counted, vec_splat(1u << (i * LANES // 2))))
    return found >= DENSE_FROM


cdef inline void apply_span(
    Window* window, char* cells, size_t lines, const uint32_t* offsets, Visit* visit, bint fills
) noexcept nogil:
    cdef:
        vec sums[4]  # together, a lane takes at most 4,096 products, each below 2^19
        vec counted = make_records(window, 0, 0, visit.cell_size)
        size_t i
        uint64_t subtotal = 0
    for i in range(4):
        sums[i] = vec_splat(0)
    if visit.cell_size == 2 and lines >= WINDOWS - 1 and is_dense(counted):
        for i in range(1, lines):
            make_records(window, i, i, 2)
        if lines == WINDOWS:
            apply_to_all(sums, window, cells, offsets, WINDOWS, fills, 2)
        else:
            apply_to_all(sums, window, cells, offsets, WINDOWS - 1, fills, 2)
    else:
        for i in range(lines):
            if i:
                counted = make_records(window, i * 2 // visit.cell_size, 0, visit.cell_size)
            if visit.cell_size == 1:
                make_records(window, 2 * i + 1, 1, 1)
                apply_to_all(sums, window, cells, offsets, 1, fills, 1)
            else:
                apply_to_targets(sums, window, cells, list_targets(window, counted, offsets), fills)
            cells += CACHE_LINE
    if not fills:
        sums[0] += sums[1] + sums[2] + sums[3]
        for i in range(LANES):
            subtotal += vec_lane(sums[0], i)
        add_to_total(visit, subtotal)


cdef void close_span(
    Window* window, size_t last_tag, const uint32_t* offsets, Visit* visit
) noexcept nogil:
    """Takes the planes of one span's tags to the table."""
    cdef:
        char* cells = <char*>visit.cells + last_tag // SPAN * SPAN * visit.cell_size
        size_t lines = last_tag % SPAN * visit.cell_size // CACHE_LINE + 1
    if visit.fills:
        apply_span(window, cells, lines, offsets, visit, True)
    else:
        apply_span(window, cells, lines, offsets, visit, False)
