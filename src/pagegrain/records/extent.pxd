cimport cython

from pagegrain.models.arithmetic cimport sqrt
from pagegrain.records.candidates cimport Candidate, own_sums
from pagegrain.tree.shape cimport Shape, overlap
from pagegrain.tree.walk cimport Tree

ctypedef Py_ssize_t index

cdef index SAMPLE

@cython.final
cdef class Extent:
    cdef public Candidate candidate
    cdef public list sample
    cdef public index count, chars, link_chars, texts, pictures, largest, start, stop
    cdef public bint is_thread
    cdef public double sameness, spread, wealth

    @cython.locals(record=tuple, chars=index, node=index)
    cdef _add_up(self, Tree tree, Candidate candidate)
    cpdef bint overlaps(self, Extent other) except -1
    cpdef bint is_much_like(self, Extent other) except -1

@cython.locals(records=list, total=double, compared=index, number=index, node=index, previous=index)
cdef double _sameness(Tree tree, Candidate candidate) except? -1
