# Sums of the weights of a word's set bits, for a word in each lane.
#
# A table has the 16 sums for each four bits. They are integers, so every build gets the same.

cdef enum:
    DIGITS = 8  # of four bits, in a word
    TABLE = DIGITS * 16  # entries for one word


cdef void tabulate(uint32_t* table, const uint32_t* weights, int count) noexcept nogil:
    """Fills the tables of `count` bits' weights."""
    cdef:
        int first, part, bit
        vec digits, sums
    for first from 0 <= first < count by 4:
        for part from 0 <= part < 16 by LANES:
            digits, sums = vec_lane_numbers() + vec_splat(part), vec_splat(0)
            for bit in range(4):
                sums += -((digits >> bit) & vec_splat(1)) & vec_splat(weights[first + bit])
            vec_store(table + 4 * first + part, sums)


cdef inline vec weight_of(const uint32_t* table, vec word) noexcept nogil:
    cdef:
        vec total = vec_splat(0)
        int digit
    for digit in range(DIGITS):
        total += vec_among_16(table + 16 * digit, word >> (4 * digit))
    return total


cdef inline vec reaches(vec target, vec total) noexcept nogil:
    """Returns all ones in the lanes where target >= total. Both are below 2^31."""
    return ((target - total) >> 31) - vec_splat(1)


cdef inline vec bit_at(const uint32_t* tables, vec place, vec word, vec target) noexcept nogil:
    """Returns the first bit at which the sum of the weights passes `target`, counted from word 0.

    Each lane's word has its own `place` among the tables.
    """
    cdef:
        vec entry = place * vec_splat(TABLE), total = vec_splat(0), before = vec_splat(0)
        vec bit = place * vec_splat(WORD), later = word, passed, half
        int digit
    for digit in range(DIGITS - 1):
        total += vec_gather(tables, entry + vec_splat(16 * digit) + (later & vec_splat(15)), 4)
        later >>= 4
        passed = reaches(target, total)
        before, word = vec_select(passed, total, before), vec_select(passed, later, word)
        bit += passed & vec_splat(4)
    entry, target = bit * vec_splat(4), target - before
    half = reaches(target, vec_gather(tables, entry + (word & vec_splat(3)), 4))
    word &= vec_select(half, vec_splat(7), vec_splat(1))
    passed = reaches(target, vec_gather(tables, entry + word, 4))
    return bit + (half & vec_splat(2)) + (passed & vec_splat(1))
