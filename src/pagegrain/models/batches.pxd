cimport cython

from pagegrain.models.model cimport Model

ctypedef Py_ssize_t index

@cython.final
cdef class Batch:
    cdef readonly list names
    cdef readonly index rows, size
    cdef readonly double[::1] values

    cdef int put(self, str name, double value) except -1
    cdef int put_of(self, str subject, str name, double value) except -1
    cdef int end_row(self) except -1
    @cython.locals(larger=cython.double[::1])
    cdef int _grow(self) except -1

@cython.locals(
    width=index, columns=cython.int[::1], row=index, start=index, total=double, tree=index, node=index,
    is_low=bint
)
cpdef chances_of_rows(Model model, Batch batch)

@cython.locals(total=double, weights=list)
cpdef double score_words(Model model, set words) except? -1
