cimport cython

from pagegrain.tree.walk cimport Tree, zeros

ctypedef Py_ssize_t index

cdef index BLOCK, CELL, EMPHASIS, GLUED, HIDDEN, LINK, NEW_BLOCK, TEXT, _LONGEST_ROW, _LONGEST_HINT

@cython.final
cdef class Segments:
    cdef readonly Tree tree
    cdef readonly index count
    cdef readonly list texts
    cdef readonly int[::1] before, of_node, start, holder, linked, pieces

    @cython.locals(
        tree=Tree, parts=list, last=index, whole_until=index, link_until=index, unread_until=index,
        hider=cython.int[::1], node=index, flags=index
    )
    cdef _cut(self)
    @cython.locals(tree=Tree, is_row=bint)
    cdef bint _is_whole(self, index node) except -1
    @cython.locals(holder=index)
    cdef _close(self, list parts, index last)
    cpdef index within(self, index node) except -1

cpdef bint is_hint(Tree tree, index node) except -1
@cython.locals(first=Py_UCS4)
cpdef bint is_spaced(Tree tree, index last, index node) except -1
