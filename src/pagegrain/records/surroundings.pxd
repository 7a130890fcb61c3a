cimport cython

from pagegrain.tree.walk cimport Tree, zeros

ctypedef Py_ssize_t index

cdef index BLOCK, DIGITS, HEADING, HIDDEN, LINK, TEXT

@cython.final
cdef class Surroundings:
    cdef Tree _tree
    cdef dict _around
    cdef int[::1] _prose_before
    cdef public index title, content_chars
    cdef public list pagers
    cdef public bint is_of_one_item

    @cython.locals(around_until=index, prose=index, hidden_until=index, node=index, flags=index, parent=index)
    cdef _scan(self, Tree tree)
    cpdef index prose_before(self, index node) except? -1
    cpdef index prose_outside(self, index start, index stop) except? -1
    @cython.locals(tree=Tree, names=str)
    cpdef bint is_around(self, index node) except -1

@cython.locals(earlier=index)
cdef bint _is_pager(Tree tree, index node) except -1
