cimport cython

from pagegrain.models.forest cimport Forest
from pagegrain.models.model cimport Model, chance_of

ctypedef Py_ssize_t index

cdef double inf
cdef index _ROOM

@cython.final
cdef class Scorecard:
    cdef readonly Model model
    cdef readonly index size
    cdef list _names
    cdef dict _found_at
    cdef int[::1] _numbers
    cdef unsigned int[::1] _scratch
    cdef double[::1] _values, _inputs

    cpdef void rewind(self, index kept) noexcept
    cpdef int put(self, str name, double value) except -1
    cpdef int put_all(self, dict features) except -1
    cdef int _look_up(self, str name) except -1
    @cython.locals(position=index, known=str)
    cpdef double get(self, str name) except? -1
    cpdef dict features(self)
    @cython.locals(model=Model, inputs=index, total=double, number=index, position=index)
    cpdef double score(self) except? -1
    cpdef double chance(self) except? -1
