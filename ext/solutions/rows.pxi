# Borrows the memory of a 2-D NumPy array of integers, without NumPy's headers or memoryviews.

cimport cython
from cpython.buffer cimport PyBUF_C_CONTIGUOUS, PyBUF_WRITABLE, PyBuffer_Release, PyObject_GetBuffer
from libc.stdint cimport int8_t


@cython.final
@cython.internal
cdef class Rows:
    cdef Py_buffer view
    cdef int8_t* data
    cdef size_t count, width

    def __cinit__(self, array, bint writable):
        PyObject_GetBuffer(array, &self.view, PyBUF_C_CONTIGUOUS | writable * PyBUF_WRITABLE)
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
