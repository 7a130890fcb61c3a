cimport cython

@cython.final
cdef class Tokens:
    cdef readonly Py_ssize_t size
    cdef Py_ssize_t kinds
    cdef object measure
    cdef int[::1] codes
    cdef double[::1] totals

    @cython.locals(position=Py_ssize_t, code=int, weight=double)
    cdef read(self, list codes, list weights)
    cdef double weight(self, Py_ssize_t position) noexcept
    cdef double mass(self, Py_ssize_t start, Py_ssize_t stop) noexcept
    cdef double likeness(self, Py_ssize_t first, Py_ssize_t second) except? -1
    cdef double measured(self, int kind, int other) except? -1
    cdef bint is_copy(self, Py_ssize_t first, Py_ssize_t second) except -1
    cdef double pair(self, Py_ssize_t first, Py_ssize_t second) except? -0.125
    cdef double gap(self, Py_ssize_t start, Py_ssize_t stop) noexcept
