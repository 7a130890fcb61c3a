cimport cython

from pagegrain.models.arithmetic cimport log1p, sqrt
from pagegrain.models.scorecard cimport Scorecard
from pagegrain.records.candidates cimport Candidate
from pagegrain.records.extent cimport Extent
from pagegrain.tree.walk cimport Tree

ctypedef Py_ssize_t index

cdef index CELL, _HEADING

@cython.locals(
    widest=double, fullest=double, rich_apart=double, rich_earlier=double, wealth=double, inner=Extent,
    outer=Extent, other=Extent, grouping=double, holds_rows=double, halves=double, part=double, share=double
)
cpdef compare(Tree tree, Extent own, list rivals, Scorecard card)

cdef bint _lies_in(Extent inner, Extent outer) noexcept

@cython.locals(is_rich=bint, beside=index, lost=index)
cdef double _grouping(Tree tree, Extent outer, Extent inner) except? -1

@cython.locals(records=list, count=index, starts=set, changes=index, last=index, number=index, digest=index)
cdef bint _are_labelled(Tree tree, Extent extent) except -1
