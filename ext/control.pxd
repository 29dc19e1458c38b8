cimport cython
from libc.stdint cimport int64_t


@cython.final
cdef class Stop:
    cdef volatile bint requested

    cdef int give_up(self) except -1 with gil

    cdef inline int check(self) except -1 nogil:
        return self.give_up() if self.requested else 0


@cython.final
cdef class Watch:
    cdef object callback
    cdef int64_t next_report
    cdef readonly int64_t effort
    cdef public double done  # the search's guess at its share

    cdef int report(self) except -1 with gil

    cdef inline int spend(self, int64_t effort) except -1 nogil:
        self.effort += effort
        if self.effort >= self.next_report:
            self.report()
        return 0
