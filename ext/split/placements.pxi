# A list of placements, stored as parallel streams of 32-bit words so that vectors can filter it.
#
# INNER and OUTER hold the diagonals that a placement uses: the 32 nearest the centre of the
# board, and the rest. The streams from CODE on say where its queens stand (see quarter.pxi).

cimport cython
from libc.stdint cimport uint32_t, uint64_t
from libc.stdlib cimport free
from libc.string cimport memcpy

from queens.kernels.memory cimport aligned, allocate

cdef enum:
    OUTER = 0
    INNER = 1
    CODE = 2
    STREAMS = 4
    OFFSET = 2  # a tile's members have their place in the table here
    TRACE = 3  # and their codes from here on, if they are traced
    MEMBER_STREAMS = 5


cdef inline int distance_order(int offset) noexcept nogil:
    """Numbers the diagonals of one colour and direction from the centre outwards."""
    return offset - 1 if offset > 0 else -offset


cdef inline uint64_t diagonals_of(int n, int row, int column) noexcept nogil:
    """The bits of a square's two diagonals. The low half is INNER, the high half OUTER."""
    return (
        (1ULL << (2 * distance_order(row + column - n + 1)))
        | (2ULL << (2 * distance_order(row - column)))
    )


cdef inline size_t odd_lines_for(size_t words) noexcept nogil:
    """A stride of an odd number of cache lines, which keeps streams out of each other's sets."""
    return ((words // 16 + 1) | 1) * 16


@cython.final
@cython.internal
cdef class Placements:
    cdef void* allocation
    cdef uint32_t* words
    cdef size_t stride  # from one stream to the next
    cdef size_t size

    def __cinit__(self):
        self.grow(16)  # an empty list is read too, a vector at a time

    def __dealloc__(self):
        free(self.allocation)

    cdef inline uint32_t* stream(self, int which) noexcept nogil:
        return self.words + which * self.stride

    cdef inline int make_room(self, size_t extra) except -1 nogil:
        """Room for `extra` more placements, and for a vector's overshoot past them."""
        if self.size + extra + 16 > self.stride:
            self.grow(self.size + extra + 16)
        return 0

    cdef int grow(self, size_t needed) except -1 nogil:
        """Copies only the words in use, so that spare room stays untouched and costs no memory."""
        cdef size_t stride = odd_lines_for(2 * needed)
        cdef void* allocation = allocate(STREAMS * stride * 4)
        cdef uint32_t* words = <uint32_t*>aligned(allocation)
        cdef int which
        if self.size:
            for which in range(STREAMS):
                memcpy(words + which * stride, self.stream(which), self.size * 4)
        free(self.allocation)
        self.allocation, self.words, self.stride = allocation, words, stride
        return 0
