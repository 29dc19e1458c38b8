# Borrows the memory of a NumPy array of solutions, without NumPy's headers or memoryviews.

cimport cython
from cpython.buffer cimport PyBUF_C_CONTIGUOUS, PyBUF_WRITABLE, PyBuffer_Release, PyObject_GetBuffer
from libc.stdint cimport int8_t


@cython.final
@cython.internal
cdef class Rows:
    cdef Py_buffer view
    cdef int8_t* data
    cdef size_t count

    def __cinit__(self, array, int n):
        PyObject_GetBuffer(array, &self.view, PyBUF_C_CONTIGUOUS | PyBUF_WRITABLE)
        if self.view.ndim != 2 or self.view.itemsize != 1 or self.view.shape[1] != n:
            raise ValueError(f"solutions need an int8 array of {n} columns")
        self.data, self.count = <int8_t*>self.view.buf, self.view.shape[0]

    def __dealloc__(self):
        PyBuffer_Release(&self.view)
