cimport cython

from pagegrain.content.segments cimport Segments
from pagegrain.tree.styles cimport Style
from pagegrain.tree.walk cimport Tree, zeros

ctypedef Py_ssize_t index

cdef index CONTROL, HIDDEN, TEXT, _MASK
cdef dict _BIT_OF_WORD

@cython.final
cdef class Nesting:
    cdef readonly int[::1] inside, depth, box, path, peers, rank, record

    @cython.locals(
        tree=Tree, numbers=dict, control=index, hidden=index, unspoken=index, node=index, parent=index,
        style=Style, bits=index, only_wraps=bint, number=cython.longlong, path=cython.longlong, described=set
    )
    cdef _descend(self, Segments segments)
    @cython.locals(
        tree=Tree, seen=cython.int[::1], parent=index, is_record=bint, firsts=dict, child=index, first=index
    )
    cdef _find_records(self, Segments segments)
