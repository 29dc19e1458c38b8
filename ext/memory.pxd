cimport cython
from libc.stdint cimport int8_t, uintptr_t

from queens.kernels.control cimport Watch

cdef enum:
    CACHE_LINE = 64


cdef void* allocate(size_t size) except NULL nogil


cdef inline char* aligned(void* allocation) noexcept nogil:
    return <char*>allocation + CACHE_LINE + (-<uintptr_t>allocation % CACHE_LINE)


@cython.final
cdef class Buffer:
    cdef void* allocation
    cdef char* data  # aligned to a cache line
    cdef size_t capacity

    cdef void* grow(self, size_t size, size_t keep) except NULL nogil

    cdef inline void* reserve(self, size_t size, size_t keep=0) except NULL nogil:
        """Returns room for `size` bytes, of which the first `keep` keep their values."""
        if size <= self.capacity and self.data != NULL:
            return self.data
        return self.grow(size, keep)


@cython.final
cdef class Arena:
    cdef list buffers
    cdef Watch watch

    cdef void* take(self, size_t size) except NULL
    cdef void* zeros(self, size_t size) except NULL


@cython.final
cdef class Rows:
    cdef Py_buffer view
    cdef int8_t* data
    cdef size_t count, width

    cdef int require(self, size_t width, Py_ssize_t itemsize) except -1
