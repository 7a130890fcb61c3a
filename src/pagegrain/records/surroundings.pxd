cimport cython

from pagegrain.records.extent cimport Extent
from pagegrain.tree.walk cimport Tree, zeros

ctypedef Py_ssize_t index

cdef index BLOCK, DIGITS, HEADING, HIDDEN, LINK, MONEY, TEXT, LONG_TEXT, _NEAR

@cython.final
cdef class Surroundings:
    cdef Tree _tree
    cdef dict _above, _page
    cdef int[::1] _prose, _money, _chars, _plain, _heading
    cdef index _title
    cdef list _pagers

    @cython.locals(
        prose=index, money=index, chars=index, plain=index, heading=index, margin_until=index,
        hidden_until=index, link_until=index, node=index, flags=index, length=index, parent=index
    )
    cdef _scan(self, Tree tree)
    cdef dict _of_page(self, Tree tree)
    @cython.locals(
        tree=Tree, start=index, stop=index, end=index, chars=index, title=index, prose=index, pager=index,
        is_titled=bint, features=dict
    )
    cpdef dict place(self, Extent extent)
    cpdef index chars_between(self, index start, index stop) except? -1
    cpdef bint has_heading_between(self, index start, index stop) except -1
    cpdef bint has_title_between(self, index start, index stop) except -1
    @cython.locals(heading=index)
    cpdef dict of_heading(self, index node)
    @cython.locals(tree=Tree, unknown=list, features=dict)
    cpdef dict of_box(self, index node)

@cython.locals(parent=index, earlier=index)
cdef bint _is_pager(Tree tree, index node) except -1
