# Memory that grows without the GIL and is freed with its owner.

cimport cython
from libc.stdint cimport uintptr_t
from libc.stdlib cimport free, malloc
from libc.string cimport memcpy, memset

cdef enum:
    CACHE_LINE = 64


cdef void* allocate(size_t size) except NULL nogil:
    """`aligned` of the result has `size` bytes, and a spare cache line before it."""
    cdef void* allocation = malloc(size + 2 * CACHE_LINE)
    if allocation == NULL:
        with gil:
            raise MemoryError(f"could not allocate {size:,} bytes of working memory")
    return allocation


cdef inline char* aligned(void* allocation) noexcept nogil:
    return <char*>allocation + CACHE_LINE + -<uintptr_t>allocation % CACHE_LINE


@cython.final
@cython.internal
cdef class Buffer:
    cdef void* allocation
    cdef char* data  # aligned to a cache line
    cdef size_t capacity

    def __dealloc__(self):
        free(self.allocation)

    cdef void* reserve(self, size_t size, size_t keep=0) except NULL nogil:
        """Room for `size` bytes, of which the first `keep` keep their values."""
        cdef:
            void* allocation
            char* data
        if size <= self.capacity and self.data != NULL:
            return self.data
        size += size // 2
        allocation = allocate(size)
        data = aligned(allocation)
        if keep:
            memcpy(data, self.data, keep)
        free(self.allocation)
        self.allocation, self.data, self.capacity = allocation, data, size
        return data


@cython.final
@cython.internal
cdef class Arena:
    """Arrays of fixed size that live as long as their owner."""

    cdef list buffers

    def __cinit__(self):
        self.buffers = []

    cdef void* take(self, size_t size) except NULL:
        """Aligned, and not cleared."""
        cdef Buffer buffer = Buffer()
        buffer.allocation = allocate(size)
        self.buffers.append(buffer)
        return aligned(buffer.allocation)

    cdef void* zeros(self, size_t size) except NULL:
        return memset(self.take(size), 0, size)
