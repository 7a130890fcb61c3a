cimport cython

from pagegrain.records.shapes cimport Kind, kind_of, nearest_kind
from pagegrain.tree.shape cimport Shape, consensus, overlap
from pagegrain.tree.grid cimport Grid
from pagegrain.tree.styles cimport Style
from pagegrain.tree.walk cimport Tree, zeros

ctypedef Py_ssize_t index

cdef double ALIKE
cdef Shape NO_SHAPE
cdef index BREAK, HIDDEN, TEXT, MOST_KINDS, _MARKUP, _MOST_TAGS

@cython.locals(
    pool_of=cython.int[::1], chars=cython.int[::1], repeats=cython.int[::1], first_below=cython.int[::1],
    next_beside=cython.int[::1], tags=list, node=index, tag=str, above=index, passed=index, pool=index,
    kept=list, kept_as=cython.int[::1], nodes=list
)
cpdef list pools(Tree tree, double least_chars)

@cython.locals(
    kinds=list, members=list, longest=list, last_style=Style, nearest=index, in_table=bint, parent=index,
    in_turn=list, child=index, node=index, style=Style, nodes=list
)
cpdef tuple sort_children(Tree tree, Grid grid, list parents)

@cython.locals(longest=list, nodes=list)
cdef list _longest(list members)

@cython.locals(main=list, tag=str, others=list, kind=Kind, nodes=list)
cpdef list regrouped(Tree tree, list members)

@cython.locals(main=list, firsts=list, token_of=dict, token=index, node=index, parent=index)
cpdef tuple told_apart(Tree tree, list members, list in_turn)

@cython.locals(turns=index, number=index, node=index, following=index)
cpdef bint take_turns(Tree tree, list nodes) except -1
