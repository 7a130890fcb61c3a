cimport cython

from pagegrain.columns.markup.attributes cimport attribute_value
from pagegrain.columns.place cimport Place
from pagegrain.tree.grid cimport Grid
from pagegrain.tree.styles cimport Style
from pagegrain.tree.urls cimport Resolver
from pagegrain.tree.walk cimport Tree

ctypedef Py_ssize_t index

cdef index DEEPEST, GLUED, HIDDEN, IMAGE, LINK, NEW_BLOCK, NEW_LINE, SKIPPED, TEXT, WORDS, _POSITIONS

@cython.final
cdef class Fragment:
    cdef public Place place, box
    cdef public index node, position, gap, line, box_position, kind
    cdef public str text, between
    cdef public bint is_amid

@cython.locals(fragment=Fragment)
cdef Fragment _fragment(Place place, index node, index position, str text)

cpdef index unwrapped(Tree tree, index node) except? -1

@cython.final
cdef class Reader:
    cdef Tree tree
    cdef Grid grid
    cdef Resolver resolver
    cdef Place outline, _box
    cdef public set unread
    cdef public list strangers
    cdef list _fragments
    cdef Fragment _latest
    cdef str _between
    cdef index _gap, _box_position

    @cython.locals(node=index, fragment=Fragment)
    cpdef list read(self, tuple record)
    @cython.locals(flags=index, child=Place, count=index)
    cdef _read_child(self, Place place, index position, index node, dict seen, bint amid)
    @cython.locals(end=index, text=str, cells=list, number=index, child=index, attribute=Place)
    cdef _read_element(self, Place place, index position, index node)
    cdef bint _read_raised(self, index node) except -1
    cdef _add_text(self, Place place, index position, index node, str text, index gap, bint is_amid)
    @cython.locals(fragment=Fragment)
    cdef _add_fragment(self, Place place, index position, index node, str text, index gap, bint amid)
    cdef _close_bracket(self)
