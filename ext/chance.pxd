# Random numbers that are the same on every machine: the SplitMix64 generator.

from libc.stdint cimport int64_t, uint32_t, uint64_t

cdef extern from *:
    const uint64_t GOLDEN_RATIO "0x9E3779B97F4A7C15ULL"


cdef inline uint64_t random_bits(uint64_t* state) noexcept nogil:
    cdef uint64_t bits = state[0] + GOLDEN_RATIO
    state[0] = bits
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9ULL
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBULL
    return bits ^ (bits >> 31)


cdef inline uint32_t random_below(uint64_t* state, uint32_t limit) noexcept nogil:
    return ((random_bits(state) >> 32) * limit) >> 32


cdef inline uint64_t first_slot(uint64_t key, int bits) noexcept nogil:
    """Returns a key's place in a hash table of 2^bits slots."""
    return (key * GOLDEN_RATIO) >> (64 - bits)


cdef inline double random_fraction(uint64_t* state) noexcept nogil:
    """Returns one of 2^52 numbers that lie evenly between 0 and 1."""
    return (<int64_t>(random_bits(state) >> 12) + 0.5) * (1.0 / (1LL << 52))


cdef inline uint64_t start_stream(uint64_t seed, uint64_t stream) noexcept nogil:
    """Returns a state that is unrelated to that of any other seed or stream."""
    stream += random_bits(&seed)
    return random_bits(&stream)
