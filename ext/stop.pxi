# How one thread stops a kernel that runs on another.

cimport cython


class Stopped(Exception):
    """A kernel gave up because its `Stop` was set. It returns no partial result."""


@cython.final
cdef class Stop:
    """A flag that kernels poll many times a second."""

    cdef volatile bint requested

    def set(self):
        self.requested = True

    def poll(self):
        self.check()

    cdef inline int check(self) except -1 nogil:
        if self.requested:
            with gil:
                raise Stopped
        return 0
