# Declarations for vector.h, which documents them.
from libc.stdint cimport uint16_t, uint32_t, uint64_t


cdef extern from "vector.h" nogil:
    # Declared as an integer so that Cython passes the operators through to C.
    ctypedef uint32_t vec
    enum: LANES

    vec vec_load(const void* source)
    void vec_store(void* to, vec v)
    vec vec_splat(uint32_t value)
    vec vec_lane_numbers()
    vec vec_bit_position(vec v)
    vec vec_min(vec a, vec b)
    vec vec_min_bytes(vec a, vec b)
    uint32_t vec_least(vec v)
    vec vec_zero(vec v)
    uint32_t vec_lane(vec v, int lane)
    void vec_swap_bits(vec* low, vec* high, int distance, uint32_t mask)
    vec vec_majority(vec a, vec b, vec c)
    uint32_t vec_meets(vec a, vec b)
    uint32_t vec_misses(vec a, vec b)
    void vec_pack(uint32_t* to, uint32_t mask, vec v)
    size_t mask_size(uint32_t mask)
    vec vec_select(vec chosen, vec a, vec b)
    vec vec_repeat(const void* source)
    vec vec_zip_low(vec a, vec b, int size)
    vec vec_zip_high(vec a, vec b, int size)
    vec vec_repeat_two(const void* a, const void* b)
    vec vec_add_dot(vec sums, vec a, vec b, int size)
    vec vec_add_capped(vec a, vec b, int size)
    vec vec_gather(const void* source, vec index, int size)
    vec vec_among_16(const uint32_t* source, vec index)
    size_t list_bits(uint16_t* to, const void* source, vec base)

    enum: SMALLEST_ELEMENT
    vec each_splat(uint32_t value, int size)
    vec each_widen(const uint16_t* source, int size)
    vec each_up(vec v, int bits, int size)
    vec each_down(vec v, int bits, int size)
    vec each_bit(vec at, int size)
    vec each_less_one(vec v, int size)
    vec each_if_missed(vec a, vec b, vec v, int size)
    vec each_both(vec a, vec b, int size)
    uint32_t each_misses(vec a, vec b, int size)
    vec each_nearby(const void* source, vec index, int size)
    void each_pack(void* to, uint32_t mask, vec v, int size)


cdef inline uint32_t first_lanes(size_t count) noexcept nogil:
    """The mask of the first `count` lanes, or of all if there are fewer."""
    return (1u << min(count, <size_t>LANES)) - 1
