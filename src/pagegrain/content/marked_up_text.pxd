cimport cython

from pagegrain.content.segments cimport Segments, is_spaced
from pagegrain.tree.walk cimport Tree, zeros

ctypedef Py_ssize_t index

cdef index BLOCK, CELL, HIDDEN, IMAGE, LINK, NEW_LINE, TEXT

@cython.final
cdef class PassageReader:
    cdef Segments _segments
    cdef Tree _tree
    cdef object _resolver
    cdef int[::1] _kept_before
    cdef list _passages
    cdef dict _numbers
    cdef index _block

    @cython.locals(settings=list, manners=list, last=index, node=index, start=index, stop=index)
    cpdef list read(self)
    cdef bint _keeps(self, index start, index stop) except -1
    cdef _manner(self, index node, outer)
    cdef _add_text(self, index node, index last, setting, manner)
    cdef _add(self, setting, run)
    cdef _begin(self, setting)
