from libc.stdint cimport int32_t, int64_t, uint32_t

from queens.kernels.control cimport Watch
from queens.kernels.memory cimport Arena
from queens.kernels.remainder cimport Remainder

cdef enum:  # what `choose` returns, other than a line
    SOLVED = -2
    FAILED = -3
    NOT_YET = -4  # a long choice is made in steps, so that the search can pause


cdef class ExactSearch:
    cdef Remainder rest
    cdef Watch watch
    cdef Arena memory
    cdef int depth  # of undecided choices; -1 at the end
    cdef bint at_leaf
    cdef int options  # the squares of the line last chosen
    cdef int32_t* columns  # by a row's place
    cdef uint32_t* weight
    cdef uint32_t* lightness  # 16 bits of 1 / weight
    cdef float* share  # of the whole search, that is left at each depth

    cdef int choose(self) except -1 nogil
    cdef int descend(self, int line) except -1 nogil
    cdef int ascend(self) except -1 nogil
    cdef int find_next(self, int64_t until) except -1 nogil
    cdef int blame(self, int line) noexcept nogil
