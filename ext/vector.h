/* The vector operations that the kernels are written in.
 *
 * A `vec` is LANES unsigned 32-bit lanes. The compiler supplies & | ^ ~ + - << >>;
 * this header adds what it cannot express. A lane mask has bit i for lane i.
 * setup.py defines QUEENS_AVX512 or QUEENS_AVX2; neither means the portable target.
 */
#ifndef QUEENS_VECTOR_H
#define QUEENS_VECTOR_H

#include <stdint.h>
#include <string.h>

#if defined(QUEENS_AVX512) || defined(QUEENS_AVX2)
#include <immintrin.h>
#elif defined(__SSE2__)
#include <emmintrin.h> /* far quicker to compile */
#endif

#if defined(QUEENS_AVX512)
#define LANES 16
#elif defined(QUEENS_AVX2)
#define LANES 8
#else
#define LANES 4
#endif

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "the kernels address parts of a lane in little-endian order"
#endif

#define VEC_OP static inline __attribute__((always_inline))
#define VEC_OF(type) type __attribute__((vector_size(4 * LANES)))
typedef VEC_OF(uint32_t) vec;
typedef VEC_OF(uint8_t) vec_bytes;
typedef VEC_OF(uint16_t) vec_halves;
typedef VEC_OF(int32_t) vec_signed;
typedef VEC_OF(float) vec_float;

VEC_OP vec vec_load(const void *from) { vec v; memcpy(&v, from, sizeof v); return v; }
VEC_OP void vec_store(void *to, vec v) { memcpy(to, &v, sizeof v); }
VEC_OP vec vec_splat(uint32_t value) { return (vec){0} + value; }

VEC_OP vec vec_lane_numbers(void) {
    static const uint32_t numbers[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return vec_load(numbers);
}

/* The position of each lane's only set bit, read from its exponent as a float. */
VEC_OP vec vec_bit_position(vec v) {
#if defined(QUEENS_AVX512)
    vec floats = (vec)_mm512_cvtepi32_ps((__m512i)v);
#elif defined(QUEENS_AVX2)
    vec floats = (vec)_mm256_cvtepi32_ps((__m256i)v);
#else /* GCC 8 lacks __builtin_convertvector; compilers make this one instruction */
    vec_signed numbers = (vec_signed)v;
    vec floats = (vec)(vec_float){numbers[0], numbers[1], numbers[2], numbers[3]};
#endif
    return ((floats >> 23) & 255) - 127;
}

VEC_OP vec vec_min(vec a, vec b) {
    vec least;
    for (int lane = 0; lane < LANES; lane++) least[lane] = a[lane] < b[lane] ? a[lane] : b[lane];
    return least;
}

VEC_OP vec vec_min_bytes(vec a, vec b) {
    vec_bytes least, first = (vec_bytes)a, second = (vec_bytes)b;
    for (int i = 0; i < 4 * LANES; i++) least[i] = first[i] < second[i] ? first[i] : second[i];
    return (vec)least;
}

VEC_OP uint32_t vec_least(vec v) {
#ifdef QUEENS_AVX512
    return _mm512_reduce_min_epu32((__m512i)v);
#else
    uint32_t least = UINT32_MAX;
    for (int lane = 0; lane < LANES; lane++) least = v[lane] < least ? v[lane] : least;
    return least;
#endif
}

/* All ones in the lanes that are zero. */
VEC_OP vec vec_zero(vec v) { return (vec)(v == 0); }

VEC_OP uint32_t vec_lane(vec v, int lane) { return v[lane]; }

/* Exchanges the bits of `high` in `mask` with the bits of `low` that are `distance` higher. */
VEC_OP void vec_swap_bits(vec *low, vec *high, int distance, uint32_t mask) {
#ifdef QUEENS_AVX512
    __m512i a = (__m512i)*low, b = (__m512i)*high, chosen = (__m512i)vec_splat(mask);
    *low = (vec)_mm512_ternarylogic_epi32((__m512i)((vec)b << distance), a, chosen, 0xd8);
    *high = (vec)_mm512_ternarylogic_epi32((__m512i)((vec)a >> distance), b, chosen, 0xe4);
#else
    vec swapped = ((*low >> distance) ^ *high) & mask;
    *high ^= swapped;
    *low ^= swapped << distance;
#endif
}

/* The bits that are set in at least two. */
VEC_OP vec vec_majority(vec a, vec b, vec c) {
#ifdef QUEENS_AVX512
    return (vec)_mm512_ternarylogic_epi32((__m512i)b, (__m512i)a, (__m512i)c, 0xe8);
#else
    return (a & (b ^ c)) | (b & c);
#endif
}

/* Each target defines:
 *   vec_meets(a, b)         the mask of lanes where a & b is not zero
 *   vec_misses(a, b)        the mask of the other lanes
 *   vec_pack(to, mask, v)   stores the masked lanes side by side; may write a whole vector
 *   mask_size(mask)         the number of lanes in a mask
 *   vec_select(chosen, a, b)   a's bits where chosen has ones, and b's elsewhere
 *   vec_repeat(from)        16 bytes of memory, repeated to fill a vector
 *   vec_zip_low(a, b, size), vec_zip_high   within every 16 bytes, interleaves the low (high)
 *                           halves of a and b, in elements of 1 or 2 bytes
 *   vec_repeat_two(a, b)    the first half of vec_repeat(a) and the second of vec_repeat(b)
 *   vec_add_dot(sums, a, b, size)   adds to each lane the products of its elements of 1 or 2 bytes;
 *                           b's are below 16, and two-byte ones below 2^15
 *   vec_add_capped(a, b, size)   adds elements of 1 or 2 bytes; a sum that overflows is all ones
 *   vec_widen(from)         LANES 16-bit numbers from memory
 *   vec_gather(from, index, size)   from[index] in each lane; elements have `size` bytes
 *   vec_nearby(from, index) the same for 32 bits and indices below LANES; higher ones wrap round
 *   list_bits(to, from, base)   stores base + i for each set bit i of 32 bytes, ascending, and
 *                           returns how many; may write 64 more. `base` has one number in all its halves
 */
#ifndef QUEENS_AVX512
/* bit_positions_[byte] lists the byte's set bits, lowest first, and then zeros. LISTS_k gives the
 * lists for every value of bits 0 to k, each followed by the higher bits in its arguments.
 */
#define LISTS_0(...) {__VA_ARGS__}, {0, __VA_ARGS__}
#define LISTS_1(...) LISTS_0(__VA_ARGS__), LISTS_0(1, __VA_ARGS__)
#define LISTS_2(...) LISTS_1(__VA_ARGS__), LISTS_1(2, __VA_ARGS__)
#define LISTS_3(...) LISTS_2(__VA_ARGS__), LISTS_2(3, __VA_ARGS__)
#define LISTS_4(...) LISTS_3(__VA_ARGS__), LISTS_3(4, __VA_ARGS__)
#define LISTS_5(...) LISTS_4(__VA_ARGS__), LISTS_4(5, __VA_ARGS__)
#define LISTS_6(...) LISTS_5(__VA_ARGS__), LISTS_5(6, __VA_ARGS__)
#define LISTS_7(...) LISTS_6(__VA_ARGS__), LISTS_6(7, __VA_ARGS__)
static const uint16_t bit_positions_[256][8] __attribute__((aligned(16))) = {LISTS_7()};
#endif

#if defined(QUEENS_AVX512)

VEC_OP uint32_t vec_meets(vec a, vec b) { return _mm512_test_epi32_mask((__m512i)a, (__m512i)b); }
VEC_OP uint32_t vec_misses(vec a, vec b) { return _mm512_testn_epi32_mask((__m512i)a, (__m512i)b); }
VEC_OP size_t mask_size(uint32_t mask) { return __builtin_popcountll(mask); }

/* Merging into v avoids the zeroing form's false dependency on AMD processors. */
VEC_OP void vec_pack(uint32_t *to, uint32_t mask, vec v) {
    vec_store(to, (vec)_mm512_mask_compress_epi32((__m512i)v, mask, (__m512i)v));
}

VEC_OP vec vec_select(vec chosen, vec a, vec b) {
    return (vec)_mm512_ternarylogic_epi32((__m512i)a, (__m512i)b, (__m512i)chosen, 0xe4);
}
VEC_OP vec vec_repeat(const void *from) { return (vec)_mm512_broadcast_i32x4(_mm_loadu_si128(from)); }
VEC_OP vec vec_zip_low(vec a, vec b, int size) {
    return (vec)(size == 1 ? _mm512_unpacklo_epi8((__m512i)a, (__m512i)b) : _mm512_unpacklo_epi16((__m512i)a, (__m512i)b));
}
VEC_OP vec vec_zip_high(vec a, vec b, int size) {
    return (vec)(size == 1 ? _mm512_unpackhi_epi8((__m512i)a, (__m512i)b) : _mm512_unpackhi_epi16((__m512i)a, (__m512i)b));
}
VEC_OP vec vec_repeat_two(const void *a, const void *b) {
    return (vec)_mm512_mask_broadcast_i32x4((__m512i)vec_repeat(a), 0xff00, _mm_loadu_si128(b));
}
VEC_OP vec vec_add_dot(vec sums, vec a, vec b, int size) {
    return (vec)(size == 1 ? _mm512_dpbusd_epi32((__m512i)sums, (__m512i)a, (__m512i)b) : _mm512_dpwssd_epi32((__m512i)sums, (__m512i)b, (__m512i)a));
}
VEC_OP vec vec_add_capped(vec a, vec b, int size) {
    return (vec)(size == 1 ? _mm512_adds_epu8((__m512i)a, (__m512i)b) : _mm512_adds_epu16((__m512i)a, (__m512i)b));
}
VEC_OP vec vec_widen(const uint16_t *from) { return (vec)_mm512_cvtepu16_epi32(_mm256_loadu_si256((const void *)from)); }
VEC_OP vec vec_gather(const void *from, vec index, int size) {
    return size == 2 ? (vec)_mm512_i32gather_epi32((__m512i)index, from, 2) & 0xffff
                     : (vec)_mm512_i32gather_epi32((__m512i)index, from, 4);
}
VEC_OP vec vec_nearby(const uint32_t *from, vec index) {
    return (vec)_mm512_permutexvar_epi32((__m512i)index, (__m512i)vec_load(from));
}
VEC_OP size_t list_bits(uint16_t *to, const void *from, vec base) {
    const __m512i all = (__m512i)(vec_lane_numbers() * 0x04040404 + 0x03020100);
    size_t count = 0;
    for (int word = 0; word < 4; word++, base += 64 * 0x10001) {
        uint64_t bits;
        memcpy(&bits, (const char *)from + 8 * word, 8);
        __m512i numbers = _mm512_mask_compress_epi8(all, bits, all);
        vec_store(to + count, (vec)_mm512_cvtepu8_epi16(_mm512_castsi512_si256(numbers)) + base);
        if (__builtin_expect(__builtin_popcountll(bits) > 32, 0))
            vec_store(to + count + 32, (vec)_mm512_cvtepu8_epi16(_mm512_extracti64x4_epi64(numbers, 1)) + base);
        count += __builtin_popcountll(bits);
    }
    return count;
}

#elif defined(QUEENS_AVX2)

VEC_OP uint32_t vec_misses(vec a, vec b) { return _mm256_movemask_ps((__m256)((a & b) == 0)); }
VEC_OP uint32_t vec_meets(vec a, vec b) { return vec_misses(a, b) ^ 255; }
VEC_OP size_t mask_size(uint32_t mask) { return __builtin_popcountll(mask); }

VEC_OP void vec_pack(uint32_t *to, uint32_t mask, vec v) {
    __m256i order = _mm256_cvtepu16_epi32(_mm_load_si128((const void *)bit_positions_[mask]));
    vec_store(to, (vec)_mm256_permutevar8x32_epi32((__m256i)v, order));
}

VEC_OP vec vec_select(vec chosen, vec a, vec b) { return ((a ^ b) & chosen) ^ b; }
VEC_OP vec vec_repeat(const void *from) { return (vec)_mm256_broadcastsi128_si256(_mm_loadu_si128(from)); }
VEC_OP vec vec_zip_low(vec a, vec b, int size) {
    return (vec)(size == 1 ? _mm256_unpacklo_epi8((__m256i)a, (__m256i)b) : _mm256_unpacklo_epi16((__m256i)a, (__m256i)b));
}
VEC_OP vec vec_zip_high(vec a, vec b, int size) {
    return (vec)(size == 1 ? _mm256_unpackhi_epi8((__m256i)a, (__m256i)b) : _mm256_unpackhi_epi16((__m256i)a, (__m256i)b));
}
VEC_OP vec vec_repeat_two(const void *a, const void *b) { return (vec)_mm256_set_m128i(_mm_loadu_si128(b), _mm_loadu_si128(a)); }
VEC_OP vec vec_add_dot(vec sums, vec a, vec b, int size) {
    return sums + (vec)(size == 1 ? _mm256_madd_epi16(_mm256_maddubs_epi16((__m256i)a, (__m256i)b), _mm256_set1_epi16(1))
                                  : _mm256_madd_epi16((__m256i)b, (__m256i)a));
}
VEC_OP vec vec_add_capped(vec a, vec b, int size) {
    return (vec)(size == 1 ? _mm256_adds_epu8((__m256i)a, (__m256i)b) : _mm256_adds_epu16((__m256i)a, (__m256i)b));
}
VEC_OP vec vec_widen(const uint16_t *from) { return (vec)_mm256_cvtepu16_epi32(_mm_loadu_si128((const void *)from)); }
VEC_OP vec vec_gather(const void *from, vec index, int size) {
    return size == 2 ? (vec)_mm256_i32gather_epi32(from, (__m256i)index, 2) & 0xffff
                     : (vec)_mm256_i32gather_epi32(from, (__m256i)index, 4);
}
VEC_OP vec vec_nearby(const uint32_t *from, vec index) {
    return (vec)_mm256_permutevar8x32_epi32((__m256i)vec_load(from), (__m256i)index);
}

/* AVX2 moves 16-bit elements only as pairs of bytes, and only within each 16 bytes. */
VEC_OP vec shuffle_(vec v, vec bytes) { return (vec)_mm256_shuffle_epi8((__m256i)v, (__m256i)bytes); }
VEC_OP vec byte_pairs_(vec index) { return (vec)((vec_halves)index * 0x202 + 0x100); }
VEC_OP uint32_t halves_miss_(vec a, vec b) {
    __m256i zero = (__m256i)((vec_halves)(a & b) == 0);
    return (uint16_t)(_mm256_movemask_epi8(_mm256_packs_epi16(zero, zero)) >> 8);
}
VEC_OP vec halves_bit_(vec at) {
    static const uint8_t bits[16] = {1, 2, 4, 8, 16, 32, 64, 128};
    return shuffle_(vec_repeat(bits), (at | at << 8) ^ 0x08000800);
}
VEC_OP vec halves_nearby_(const void *from, vec index) {
    vec_bytes bytes = (vec_bytes)byte_pairs_(index); /* a top bit makes a byte zero */
    return shuffle_(vec_repeat(from), (vec)(bytes + 0x70)) | shuffle_(vec_repeat((const char *)from + 16), (vec)(bytes - 16));
}
VEC_OP void halves_pack_(void *to, uint32_t mask, vec v) {
    __m128i low = _mm_load_si128((const void *)bit_positions_[mask & 255]), high = _mm_load_si128((const void *)bit_positions_[mask >> 8]);
    __m256i packed = (__m256i)shuffle_(v, byte_pairs_((vec)_mm256_set_m128i(high, low)));
    _mm_storeu_si128(to, _mm256_castsi256_si128(packed));
    _mm_storeu_si128((void *)((uint16_t *)to + mask_size(mask & 255)), _mm256_extracti128_si256(packed, 1));
}

/* Few of any 16 bits are set, so the lowest four of each are found side by side. */
VEC_OP size_t list_bits(uint16_t *to, const void *from, vec base) {
    /* 0x09af is a de Bruijn sequence: times each single bit, it has different top four bits. */
    static const uint8_t positions[16] = {0, 1, 2, 5, 3, 9, 6, 11, 15, 4, 8, 10, 14, 7, 13, 12};
    vec_halves left = (vec_halves)vec_load(from);
    vec ranked[4], firsts = base + vec_lane_numbers() * 0x200020 + 0x100000;
    uint64_t fours[16];
    size_t starts[16];
    size_t count = 0;
    for (int rank = 0; rank < 4; rank++, left &= left - 1)
        ranked[rank] = firsts + shuffle_(vec_repeat(positions), (vec)((left & -left) * 0x09af >> 12));
    for (int half = 0; half < 2; half++) {
        __m256i a = (__m256i)(half ? vec_zip_high(ranked[0], ranked[1], 2) : vec_zip_low(ranked[0], ranked[1], 2));
        __m256i b = (__m256i)(half ? vec_zip_high(ranked[2], ranked[3], 2) : vec_zip_low(ranked[2], ranked[3], 2));
        vec_store(fours + 8 * half, (vec)_mm256_unpacklo_epi32(a, b));
        vec_store(fours + 8 * half + 4, (vec)_mm256_unpackhi_epi32(a, b));
    }
#pragma GCC unroll 16
    for (int i = 0; i < 16; i++) {
        memcpy(to + count, fours + (i & 1) + (i & 6) * 2 + (i & 8) / 4, 8);
        starts[i] = count;
        count += mask_size(((const uint16_t *)from)[i]);
    }
    for (uint32_t more = halves_miss_((vec)left, (vec)left) ^ 0xffff; more; more &= more - 1) {
        int i = __builtin_ctz(more);
        uint16_t *next = to + starts[i] + 4;
        for (uint32_t bits = left[i]; bits; bits &= bits - 1) *next++ = base[0] + 16 * i + __builtin_ctz(bits);
    }
    return count;
}

#else

VEC_OP uint32_t vec_misses(vec a, vec b) {
#ifdef __SSE2__
    return _mm_movemask_ps((__m128)((a & b) == 0));
#else
    vec bits = (vec)((a & b) == 0) & (vec){1, 2, 4, 8};
    return bits[0] + bits[1] + bits[2] + bits[3];
#endif
}
VEC_OP uint32_t vec_meets(vec a, vec b) { return vec_misses(a, b) ^ 15; }
VEC_OP size_t mask_size(uint32_t mask) { return 0x4332322132212110ull >> 4 * mask & 15; }

VEC_OP void vec_pack(uint32_t *to, uint32_t mask, vec v) {
    to[0] = v[0];
    to[mask & 1] = v[1];
    to[mask_size(mask & 3)] = v[2];
    to[mask_size(mask & 7)] = v[3];
}

VEC_OP vec vec_select(vec chosen, vec a, vec b) { return ((a ^ b) & chosen) ^ b; }
VEC_OP vec vec_repeat(const void *from) { return vec_load(from); }

typedef VEC_OF(uint8_t) vec_bytes;
#ifdef __clang__
#define SHUFFLE_(type, ...) (vec) __builtin_shufflevector((type)a, (type)b, __VA_ARGS__)
#else
#define SHUFFLE_(type, ...) (vec) __builtin_shuffle((type)a, (type)b, (type){__VA_ARGS__})
#endif
VEC_OP vec vec_zip_low(vec a, vec b, int size) {
    return size == 1 ? SHUFFLE_(vec_bytes, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23)
                     : SHUFFLE_(vec_halves, 0, 8, 1, 9, 2, 10, 3, 11);
}
VEC_OP vec vec_zip_high(vec a, vec b, int size) {
    return size == 1 ? SHUFFLE_(vec_bytes, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31)
                     : SHUFFLE_(vec_halves, 4, 12, 5, 13, 6, 14, 7, 15);
}
VEC_OP vec vec_repeat_two(const void *a, const void *b) { return (vec){vec_load(a)[0], vec_load(a)[1], vec_load(b)[2], vec_load(b)[3]}; }
VEC_OP vec dot_halves_(vec a, vec b) {
#ifdef __SSE2__
    return (vec)_mm_madd_epi16((__m128i)a, (__m128i)b);
#else
    return (a & 0xffff) * (b & 0xffff) + (a >> 16) * (b >> 16);
#endif
}
VEC_OP vec vec_add_dot(vec sums, vec a, vec b, int size) {
    if (size == 2) return sums + dot_halves_(a, b);
    return sums + dot_halves_(a & 0xff00ff, b & 0xff00ff) + dot_halves_((vec)((vec_halves)a >> 8), (vec)((vec_halves)b >> 8));
}
VEC_OP vec vec_add_capped(vec a, vec b, int size) {
#ifdef __SSE2__
    return (vec)(size == 1 ? _mm_adds_epu8((__m128i)a, (__m128i)b) : _mm_adds_epu16((__m128i)a, (__m128i)b));
#else
    vec_bytes bytes = (vec_bytes)a + (vec_bytes)b;
    vec_halves halves = (vec_halves)a + (vec_halves)b;
    return size == 1 ? (vec)bytes | (vec)(bytes < (vec_bytes)a) : (vec)halves | (vec)(halves < (vec_halves)a);
#endif
}
VEC_OP vec vec_widen(const uint16_t *from) { return vec_zip_low(vec_load(from), vec_splat(0), 2); }
VEC_OP vec vec_gather(const void *words, vec index, int size) {
    const uint32_t *from = words;
    return (vec){from[index[0]], from[index[1]], from[index[2]], from[index[3]]};
}
VEC_OP vec vec_nearby(const uint32_t *from, vec index) { return vec_gather(from, index & 3, 4); }
VEC_OP size_t list_bits(uint16_t *to, const void *from, vec base) {
    size_t count = 0;
    for (int i = 0; i < 32; i++, base += 8 * 0x10001) {
        uint32_t byte = ((const uint8_t *)from)[i];
        vec_store(to + count, vec_load(bit_positions_[byte]) + base);
        count += mask_size(byte & 15) + mask_size(byte >> 4);
    }
    return count;
}

#endif

/* from[index % 16] in each lane. */
VEC_OP vec vec_among_16(const uint32_t *from, vec index) {
#if defined(QUEENS_AVX512)
    return vec_nearby(from, index);
#elif defined(QUEENS_AVX2)
    return (vec)_mm256_blendv_ps((__m256)vec_nearby(from, index), (__m256)vec_nearby(from + 8, index), (__m256)(index << 28));
#else
    return vec_gather(from, index & 15, 4);
#endif
}

/* Operations on elements of a constant `size`: 4 bytes, or down to SMALLEST_ELEMENT. The portable
 * target cannot pack and permute 16-bit elements quickly enough to gain from having twice as many.
 */
#if defined(QUEENS_AVX512) || defined(QUEENS_AVX2)
#define SMALLEST_ELEMENT 2
#define BY_SIZE_(halves, lanes) (size == 2 ? (halves) : (lanes))
#else
#define SMALLEST_ELEMENT 4
#define BY_SIZE_(halves, lanes) (lanes)
#endif

#ifdef QUEENS_AVX512
VEC_OP uint32_t halves_miss_(vec a, vec b) { return _mm512_testn_epi16_mask((__m512i)a, (__m512i)b); }
VEC_OP vec halves_bit_(vec at) { return (vec)(1 << (vec_halves)at); }
VEC_OP vec halves_nearby_(const void *from, vec index) { return (vec)_mm512_permutexvar_epi16((__m512i)index, (__m512i)vec_load(from)); }
VEC_OP void halves_pack_(void *to, uint32_t mask, vec v) { vec_store(to, (vec)_mm512_mask_compress_epi16((__m512i)v, mask, (__m512i)v)); }
#endif

VEC_OP vec each_splat(uint32_t value, int size) { return BY_SIZE_((vec)((vec_halves){0} + (uint16_t)value), vec_splat(value)); }
VEC_OP vec each_widen(const uint16_t *from, int size) { return BY_SIZE_(vec_load(from), vec_widen(from)); }
VEC_OP vec each_up(vec v, int by, int size) { return BY_SIZE_((vec)((vec_halves)v << (uint16_t)by), v << by); }
VEC_OP vec each_down(vec v, int by, int size) { return BY_SIZE_((vec)((vec_halves)v >> (uint16_t)by), v >> by); }
VEC_OP vec each_bit(vec at, int size) { return BY_SIZE_(halves_bit_(at), 1 << at); }
VEC_OP vec each_less_one(vec v, int size) { return BY_SIZE_((vec)((vec_halves)v - 1), v - 1); }
VEC_OP uint32_t each_misses(vec a, vec b, int size) { return BY_SIZE_(halves_miss_(a, b), vec_misses(a, b)); }
VEC_OP vec each_nearby(const void *from, vec index, int size) { return BY_SIZE_(halves_nearby_(from, index), vec_nearby(from, index)); }
VEC_OP void each_pack(void *to, uint32_t mask, vec v, int size) { BY_SIZE_(halves_pack_(to, mask, v), vec_pack(to, mask, v)); }

/* v in the elements where a & b is zero, and zero in the others. */
VEC_OP vec each_if_missed(vec a, vec b, vec v, int size) {
#ifdef QUEENS_AVX512
    return (vec)BY_SIZE_(_mm512_maskz_mov_epi16(halves_miss_(a, b), (__m512i)v), _mm512_maskz_mov_epi32(vec_misses(a, b), (__m512i)v));
#else
    return v & BY_SIZE_((vec)((vec_halves)(a & b) == 0), vec_zero(a & b));
#endif
}

/* Zero in just the elements where a or b is zero. */
VEC_OP vec each_both(vec a, vec b, int size) {
#if defined(QUEENS_AVX512)
    return (vec)BY_SIZE_(_mm512_min_epu16((__m512i)a, (__m512i)b), _mm512_min_epu32((__m512i)a, (__m512i)b));
#elif defined(QUEENS_AVX2)
    return (vec)BY_SIZE_(_mm256_min_epu16((__m256i)a, (__m256i)b), _mm256_min_epu32((__m256i)a, (__m256i)b));
#else
    return a & ~vec_zero(b);
#endif
}

#endif
