cimport cython

from pagegrain.records.shapes cimport Kind, nearest_kind, record_shape
from pagegrain.tree.shape cimport Shape, overlap
from pagegrain.tree.grid cimport Grid
from pagegrain.tree.styles cimport Style
from pagegrain.tree.walk cimport Tree

ctypedef Py_ssize_t index

cdef index BLOCK, BREAK, HEADING
cdef double ALIKE_RUNS

@cython.locals(records=list, kinds=list, parent=index, children=list)
cpdef list cut_records(Tree tree, Grid grid, list parents, cut)

@cython.locals(style=Style)
cpdef tuple design_of(Tree tree, tuple record)

cpdef list of_shape(Tree tree, list records, Shape shape)

@cython.locals(end=index, likeness=double, record=tuple, known=Shape)
cdef list _without_odd_ends(Tree tree, list records, Shape usual_shape)

@cython.locals(records=list, row=index)
cdef list _rows(Tree tree, Grid grid, list children)

@cython.locals(records=list, child=index, kind=Kind)
cdef list _nodes(Tree tree, list children, list kinds)

@cython.locals(records=list, inside_until=index, node=index, nearest=index)
cdef list _at_any_depth(Tree tree, Grid grid, index root, list kinds)

@cython.locals(style=Style)
cdef bint _is_reply(Tree tree, index node, Kind kind) except -1

@cython.locals(runs=list, is_open=bint, child=index, nearest=index)
cdef list _runs(Tree tree, list children, list kinds)

@cython.locals(runs=list, is_open=bint, child=index, first=index)
cdef list _labelled(Tree tree, list children, str label)

@cython.locals(last=list)
cdef list _ended(list runs)

@cython.locals(records=list, run=list, breaks=index, child=index, flags=index)
cdef list _between_breaks(Tree tree, list children, list kinds, bint every)

cdef index _nearest(Tree tree, index node, list kinds) except? -1

@cython.locals(style=Style)
cdef bint _may_be_part(Tree tree, index node, list kinds) except -1
