# Scalar operations that the compiler supplies.

from libc.stdint cimport uint64_t


cdef extern from * nogil:
    int lowest_bit "__builtin_ctzll"(uint64_t bits)
    int leading_zeros "__builtin_clzll"(uint64_t bits)
    void prefetch "__builtin_prefetch"(const void* address, int write, int locality)
    bint unlikely(bint condition)  # a macro that Cython defines
    int bit_count "__builtin_popcountll"(uint64_t bits)


cdef inline int highest_bit(uint64_t bits) noexcept nogil:
    return 63 - leading_zeros(bits)
