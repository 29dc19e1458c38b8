"""How a running kernel is stopped: from another thread (`Stop`), or on its own (`Watch`)."""

cimport cython

cdef enum:
    EFFORT_BETWEEN_REPORTS = 10_000_000


class Stopped(Exception):
    """A kernel gave up because its `Stop` was set. It returns no partial result."""


@cython.final
cdef class Stop:
    """A flag that kernels poll many times a second."""

    def set(self):
        self.requested = True

    def poll(self):
        self.check()

    cdef int give_up(self) except -1 with gil:
        raise Stopped


@cython.final
cdef class Watch:
    """Calls `callback(done)` every so often. Whatever that raises ends the search.

    That is how a search on the calling thread answers Ctrl-C, keeps a deadline and shows progress.
    Effort is counted in steps of roughly a nanosecond, so that it is the same on every run.
    """

    def __cinit__(self, callback):
        self.callback, self.next_report = callback, EFFORT_BETWEEN_REPORTS

    def poll(self):
        self.report()

    cdef int report(self) except -1 with gil:
        self.next_report = self.effort + EFFORT_BETWEEN_REPORTS
        self.callback(self.done)  # Python runs its signal handlers on the way in
        return 0
