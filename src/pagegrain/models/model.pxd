cimport cython

from pagegrain.models.arithmetic cimport exp
from pagegrain.models.forest cimport Forest

ctypedef Py_ssize_t index

cdef double inf

@cython.final
cdef class Model:
    cdef readonly list outputs
    cdef readonly Forest forest
    cdef readonly dict number_of
    cdef int[::1] starts, _output
    cdef double[::1] bias, weights
    cdef object _blank
    cdef dict _no_chances

    @cython.locals(sums=cython.double[::1], first=index, amount=double, number=index, entry=index)
    cdef double[::1] _sums(self, dict features)
    cpdef double score(self, dict features) except? -1
    cpdef double chance(self, dict features) except? -1
    @cython.locals(odds=cython.double[::1], highest=double, total=double, output=index, chances=dict)
    cpdef dict chances(self, dict features)

cpdef double chance_of(double log_odds) except? -1

cpdef Model model(str name)
