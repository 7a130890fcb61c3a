cimport cython

from pagegrain.columns.markup.fragments cimport Fragment
from pagegrain.columns.markup.seams cimport detail_of
from pagegrain.columns.place cimport Place

ctypedef Py_ssize_t index

cdef index _SAMPLE

@cython.final
cdef class Tally:
    cdef readonly index count, records, most
    cdef index _record, _run, _singles
    cdef dict _runs

    cdef int add(self, index record) except -1
    cdef int _close(self) except -1
    @cython.locals(usual=index, records=index)
    cpdef double steadiness(self) except? -1

@cython.final
cdef class Texts:
    cdef readonly Tally tally
    cdef readonly list first
    cdef double _variety

    cdef double variety(self) except? -2

@cython.final
cdef class Occurrences:
    cdef readonly index count, records
    cdef readonly list lefts, rights
    cdef index _record

    cdef int add(self, index record, str left, str right) except -1

@cython.final
cdef class Neighbours:
    cdef readonly Tally tally, box
    cdef readonly dict details

@cython.final
cdef class Census:
    cdef readonly index size
    cdef readonly dict pairs, boxes, pairs_in, places

    @cython.locals(left=Fragment, right=Fragment, texts=Texts)
    cdef _count(self, index record, list fragments)
    @cython.locals(neighbours=Neighbours, seen=Occurrences)
    cdef _count_seam(self, index record, Fragment left, Fragment right)

cpdef double variety_of(list texts) except? -2
