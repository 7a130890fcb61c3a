cimport cython

from pagegrain.models.arithmetic cimport sqrt
from pagegrain.models.forest cimport Forest
from pagegrain.models.model cimport Model, chance_of

ctypedef Py_ssize_t index

cdef double _HOPELESS
cdef dict _FLAT

@cython.final
cdef class Batch:
    cdef readonly list names
    cdef readonly index rows, size
    cdef index _expected_rows
    cdef readonly double[::1] values

    cdef int put(self, str name, double value) except -1
    cdef int put_of(self, str subject, str name, double value) except -1
    cdef int end_row(self) except -1
    @cython.locals(larger=cython.double[::1])
    cdef int _grow(self) except -1

@cython.locals(
    width=index, columns=cython.int[::1], row=index, total=double, number=index, forest=Forest,
    inputs=cython.double[::1], scratch=cython.uint[::1]
)
cpdef chances_of_rows(Model model, Batch batch)

cpdef dict word_weights(Model model)
@cython.locals(total=double, amount=double)
cpdef double score_words(dict weights, set words) except? -1
