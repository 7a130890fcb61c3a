cimport cython

from pagegrain.records.candidates cimport Candidate, own_sums
from pagegrain.records.shapes cimport overlap
from pagegrain.tree.walk cimport Tree

ctypedef Py_ssize_t index

@cython.final
@cython.no_gc
cdef class Tally:
    cdef public Candidate candidate
    cdef public index count, chars, link_chars, texts, largest, start, stop
    cdef public index depth
    cdef public bint is_thread
    cdef public double sameness, promise

    @cython.locals(record=tuple, chars=index, node=index, richness=double, in_links=double)
    cdef _add_up(self, Tree tree, Candidate candidate)
    cpdef look_closer(self, Tree tree)
    cpdef bint overlaps(self, Tally other) except -1
    cpdef bint is_much_like(self, Tally other) except -1

@cython.locals(total=double, compared=index, number=index, node=index, previous=index)
cdef double _sameness(Tree tree, list records) except? -1
