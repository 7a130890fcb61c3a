cimport cython

ctypedef Py_ssize_t index

@cython.final
cdef class Totals:
    cdef int[::1] _before, _end
    cdef double[::1] _sums
    cdef index _count
    cdef readonly double whole

    cdef void add(self, double amount) noexcept
    cdef double at(self, index segment) noexcept
    cdef double between(self, index start, index stop) noexcept
    cdef double within(self, index node) noexcept

cpdef double share(double part, double whole) noexcept
