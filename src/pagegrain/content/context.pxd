cimport cython

from pagegrain.content.nesting cimport Nesting
from pagegrain.content.segments cimport Segments
from pagegrain.content.survey cimport Survey
from pagegrain.content.totals cimport Totals, share
from pagegrain.models.batches cimport Batch
from pagegrain.tree.walk cimport zeros

ctypedef Py_ssize_t index

@cython.final
cdef class Context:
    cdef Survey survey
    cdef Totals content, votes
    cdef double[::1] chances, group_votes, best_copy, section_content, section_chars
    cdef int[::1] since_likely, until_likely
    cdef index core
    cdef double core_fit

    cdef _add_up(self)
    @cython.locals(since=index, until=index)
    cdef _find_core(self)
    cpdef Batch describe(self, Batch evidence)
    cdef _put_own(self, Batch batch, index segment)
    cdef _put_neighbours(self, Batch batch, index segment)
    cdef double _chance_between(self, index start, index stop) except? -1
    cdef _put_element(self, Batch batch, str subject, index node, index segment)
