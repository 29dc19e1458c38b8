"""Memory that kernels own or borrow. It is given back with the object that holds it."""

cimport cython
from cpython.buffer cimport PyBUF_C_CONTIGUOUS, PyBUF_WRITABLE, PyBuffer_Release, PyObject_GetBuffer
from libc.stdint cimport int8_t, uintptr_t
from libc.stdlib cimport free, malloc
from libc.string cimport memcpy, memset

from queens.kernels.control cimport Watch

cdef enum:
    PAGE = 4096
    TOUCHED_AT_ONCE = 1 << 24  # bytes

cdef extern from * nogil:
    """
    #include <sys/mman.h>
    #ifdef MADV_HUGEPAGE
    #define ask_for_huge_pages(start, size) madvise(start, size, MADV_HUGEPAGE)
    #else
    #define ask_for_huge_pages(start, size) 0
    #endif
    """
    int ask_for_huge_pages(void* start, size_t size)

cdef enum:
    HUGE_PAGE = 1 << 21


cdef void* allocate(size_t size) except NULL nogil:
    """Returns memory whose `aligned` part has `size` bytes, and a spare cache line before it."""
    cdef void* allocation = malloc(size + 2 * CACHE_LINE)
    cdef size_t skipped
    if allocation == NULL:
        with gil:
            raise MemoryError(f"could not allocate {size:,} bytes of working memory")
    if size >= 2 * HUGE_PAGE:  # fewer faults, and fewer misses in the translation cache
        skipped = -<uintptr_t>allocation % HUGE_PAGE
        ask_for_huge_pages(<char*>allocation + skipped, (size - skipped) // HUGE_PAGE * HUGE_PAGE)
    return allocation


cdef int touch(char* data, size_t size, Watch watch) except -1:
    cdef size_t page
    with nogil:
        for page in range(size // PAGE):
            data[page * PAGE] = 0
            if page * PAGE % TOUCHED_AT_ONCE == 0:
                watch.report()
    return 0


@cython.final
cdef class Buffer:
    """Memory that can grow without the GIL."""

    def __dealloc__(self):
        free(self.allocation)

    cdef void* grow(self, size_t size, size_t keep) except NULL nogil:
        cdef:
            size_t capacity = size + size // 2 if self.capacity else size
            void* allocation = allocate(capacity)
            char* data = aligned(allocation)
        if keep:
            memcpy(data, self.data, keep)
        free(self.allocation)
        self.allocation, self.data, self.capacity = allocation, data, capacity
        return data


@cython.final
cdef class Arena:
    """Arrays of fixed size that live as long as their owner.

    The first touch of a gigabyte takes seconds. Given a watch, the arena touches a large array
    before it hands it out, and reports as it goes.
    """

    def __cinit__(self, Watch watch=None):
        self.buffers, self.watch = [], watch

    cdef void* take(self, size_t size) except NULL:
        """Returns an aligned array, which is not cleared."""
        cdef Buffer buffer = Buffer()
        buffer.allocation = allocate(size)
        self.buffers.append(buffer)
        if self.watch is not None and size > TOUCHED_AT_ONCE:
            touch(aligned(buffer.allocation), size, self.watch)
        return aligned(buffer.allocation)

    cdef void* zeros(self, size_t size) except NULL:
        return memset(self.take(size), 0, size)


@cython.final
cdef class Rows:
    """The memory of a 2-D array of integers, borrowed without NumPy's headers or memoryviews."""

    def __cinit__(self, array, bint writable):
        cdef int flags = PyBUF_C_CONTIGUOUS | (PyBUF_WRITABLE if writable else 0)
        PyObject_GetBuffer(array, &self.view, flags)
        if self.view.ndim != 2:
            raise ValueError("solutions need a 2-D array")
        self.data = <int8_t*>self.view.buf
        self.count, self.width = self.view.shape[0], self.view.shape[1]

    def __dealloc__(self):
        PyBuffer_Release(&self.view)

    cdef int require(self, size_t width, Py_ssize_t itemsize) except -1:
        if self.width != width or self.view.itemsize != itemsize:
            raise ValueError(f"the array needs {width} columns of {itemsize}-byte integers")
        return 0


@cython.final
@cython.internal
cdef class OwnRows:
    cdef Buffer memory
    cdef Py_ssize_t shape[2]
    cdef Py_ssize_t strides[2]

    def __getbuffer__(self, Py_buffer* view, int flags):
        view.obj, view.buf, view.len = self, self.memory.data, self.shape[0] * self.shape[1]
        view.ndim, view.shape, view.strides = 2, self.shape, self.strides
        view.format, view.itemsize, view.readonly = "b", 1, False
        view.suboffsets, view.internal = NULL, NULL


def blank_rows(size_t count, size_t width):
    """Returns `numpy.empty((count, width), "int8")` as a memoryview, without importing NumPy."""
    cdef OwnRows rows = OwnRows()
    rows.memory = Buffer()
    rows.memory.reserve(count * width)
    rows.shape[0], rows.shape[1], rows.strides[0], rows.strides[1] = count, width, width, 1
    return memoryview(rows)


def copy_rows(to, source):
    """Copies as many int8 rows as both arrays have. Returns how many."""
    cdef:
        Rows written = Rows(to, True), read = Rows(source, False)
        size_t count = min(written.count, read.count)
    written.require(read.width, 1)
    with nogil:
        memcpy(written.data, read.data, count * read.width)
    return count
