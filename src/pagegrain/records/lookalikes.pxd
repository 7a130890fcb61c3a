cimport cython

from pagegrain.models.arithmetic cimport log, log1p
from pagegrain.records.candidates cimport Candidate
from pagegrain.records.cuts cimport design_of
from pagegrain.records.shapes cimport record_shape
from pagegrain.tree.shape cimport Shape, consensus, overlap
from pagegrain.records.surroundings cimport Surroundings
from pagegrain.tree.grid cimport Grid
from pagegrain.tree.styles cimport Style
from pagegrain.tree.walk cimport Tree, zeros

ctypedef Py_ssize_t index

cdef index DATED, DIGITS, HEADING, HIDDEN, IMAGE, LINK, MONEY, TEXT, WORDS, _MOST_NODES, _SAMPLE, _ANY_CONTENT

@cython.final
cdef class Norm:
    cdef Tree tree
    cdef Grid grid
    cdef Surroundings page
    cdef list records
    cdef set parents
    cdef Shape shape
    cdef double likeness
    cdef index example, texts, chars
    cdef index usual, known

    @cython.locals(flag=index, holds=index)
    cdef _measure(self, Tree tree, list sample)
    @cython.locals(tree=Tree, by_design=dict, by_parent=dict, record=tuple, group=list)
    cpdef list strays(self)
    cdef bint _is_odd(self, tuple record) except -1
    @cython.locals(tree=Tree, marks=cython.int[::1], record=tuple, node=index, box=index, groups=dict)
    cpdef list lookalikes(self)
    @cython.locals(tree=Tree, style=Style, usual=Style, texts=index, is_card=bint)
    cdef bint _is_alike(self, index node) except -1
    @cython.locals(tree=Tree, own=double, inner=index, texts=index)
    cdef bint _wraps_a_better(self, index node) except -1
    @cython.locals(tree=Tree, record=tuple, node=index, style=Style, usual=Style, features=dict, holds=index)
    cpdef dict features(self, list group)
    cdef _compare_rows(self, index row, dict features)
    cdef _compare_texts(self, list group, dict features)
    @cython.locals(tree=Tree, node=index, first=index, last=index)
    cdef _compare_places(self, list group, dict features)

@cython.locals(is_shown=bint)
cdef bint _may_hold_a_record(Tree tree, index node) except -1

cdef index _texts(Tree tree, tuple record) except? -1

cdef index _chars(Tree tree, tuple record) except? -1

@cython.locals(holds=index, node=index)
cdef index _holds(Tree tree, tuple record) except? -1

@cython.locals(digests=set, node=index)
cdef set _digests(Tree tree, tuple record)
