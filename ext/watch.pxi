# How a search on the calling thread answers Ctrl-C, keeps a deadline and reports progress.

cimport cython
from libc.stdint cimport int64_t

cdef enum:
    EFFORT_BETWEEN_REPORTS = 10_000_000


@cython.final
cdef class Watch:
    """Calls `callback(done)` every so often. Whatever that raises ends the search.

    Effort is counted in steps of roughly a nanosecond, so that it is the same on every run.
    """

    cdef object callback
    cdef int64_t next_report
    cdef readonly int64_t effort
    cdef public double done  # the search's guess at its share

    def __cinit__(self, callback):
        self.callback, self.next_report = callback, EFFORT_BETWEEN_REPORTS

    def poll(self):
        self.report()

    cdef inline int spend(self, int64_t effort) except -1 nogil:
        self.effort += effort
        if self.effort >= self.next_report:
            self.report()
        return 0

    cdef int report(self) except -1 with gil:
        self.next_report = self.effort + EFFORT_BETWEEN_REPORTS
        self.callback(self.done)  # Python runs its signal handlers on the way in
        return 0
