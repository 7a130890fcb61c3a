cimport cython

from pagegrain.models.arithmetic cimport log1p, sqrt
from pagegrain.models.scorecard cimport Scorecard
from pagegrain.records.candidates cimport Candidate
from pagegrain.records.extent cimport Extent
from pagegrain.tree.styles cimport Style
from pagegrain.tree.walk cimport Tree, zeros

ctypedef Py_ssize_t index

cdef index BLOCK, DIGITS, HEADING, HIDDEN, LINK, MONEY, TEXT, LONG_TEXT, _NEAR

@cython.final
cdef class Surroundings:
    cdef Tree _tree
    cdef dict _above
    cdef int[::1] _prose, _money, _chars, _plain, _heading
    cdef index _title
    cdef list _pagers

    @cython.locals(
        prose=index, money=index, chars=index, plain=index, heading=index, margin_until=index,
        hidden_until=index, link_until=index, node=index, flags=index, length=index, parent=index
    )
    cdef _scan(self, Tree tree)
    @cython.locals(tree=Tree)
    cpdef describe(self, Scorecard card)
    @cython.locals(
        tree=Tree, start=index, stop=index, end=index, chars=index, title=index, prose=index, pager=index,
        is_titled=bint, is_paged=bint
    )
    cpdef place(self, Extent extent, Scorecard card)
    @cython.locals(tree=Tree, node=index)
    cpdef name(self, Extent extent, Scorecard card)
    cpdef index chars_between(self, index start, index stop) except? -1
    cpdef bint has_heading_between(self, index start, index stop) except -1
    cpdef bint has_title_between(self, index start, index stop) except -1
    @cython.locals(heading=index)
    cpdef dict of_heading(self, index node)
    @cython.locals(tree=Tree, unknown=list, features=dict, own=dict)
    cpdef dict of_box(self, index node)
    @cython.locals(tree=Tree, is_hidden=bint)
    cdef dict _of_element(self, index node)

@cython.locals(parent=index, earlier=index)
cdef bint _is_pager(Tree tree, index node) except -1
