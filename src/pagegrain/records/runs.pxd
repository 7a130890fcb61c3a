cimport cython

from pagegrain.records.cuts cimport cut_records, of_shape
from pagegrain.records.shapes cimport kind_of, record_shape
from pagegrain.tree.shape cimport Shape, consensus
from pagegrain.records.siblings cimport told_apart
from pagegrain.tree.grid cimport Grid
from pagegrain.tree.walk cimport Tree

ctypedef Py_ssize_t index

cdef index BLOCK, BREAK, HEADING, HIDDEN, LONGEST_UNIT, ENGINE_SAMPLE, MOST_LEADS

@cython.locals(tokens=list, found=list, records=list)
cpdef list find_runs(Tree tree, Grid grid, list parents, list members, list in_turn)

@cython.locals(leads=list, units=list)
cpdef list leads_of(list tokens, index kinds)

@cython.locals(
    counts=list, recurring=list, parts=list, has_breaks=bint, is_spaced=bint, leads=list, kinds=dict,
    cuts=list, is_inline=bint, others=list, least=double
)
cdef list _by_kind(Tree tree, list members, list tokens, list in_turn)

@cython.locals(gaps=index, number=index, between=index)
cdef bint _has_spacers(Tree tree, list siblings) except -1

@cython.locals(firsts=list, starts=list, counts=dict, labels=list, labelled=list, number=index)
cdef list _by_label(Tree tree, list tokens, list siblings, index kinds)

@cython.locals(lead=index, is_box=bint, joined=index)
cdef bint _are_whole(Tree tree, list records, str mode) except -1
