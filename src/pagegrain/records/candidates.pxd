cimport cython

from pagegrain.records.cuts cimport cut_records
from pagegrain.records.runs cimport find_runs
from pagegrain.records.shapes cimport Kind, kind_of
from pagegrain.tree.shape cimport Shape, overlap
from pagegrain.records.siblings cimport pools, regrouped, sort_children
from pagegrain.tree.grid cimport Grid
from pagegrain.tree.styles cimport Style
from pagegrain.tree.walk cimport Tree

ctypedef Py_ssize_t index

cdef index BREAK, TEXT
cdef double SMALLEST_SHARE

@cython.final
cdef class Candidate:
    cdef public list parents, records
    cdef public object cut

@cython.locals(
    least=double, candidates=list, parents=list, members=list, in_turn=list, nodes=list
)
cpdef list find_candidates(Tree tree, Grid grid, double smallest_share=*)

@cython.locals(previous=index, node=index)
cdef bint _has_siblings(Tree tree, list nodes) except -1

@cython.locals(kept=dict, candidate=Candidate, records=list)
cdef list _distinct(list candidates)

@cython.locals(by_table=dict, parent=index, by_headers=dict, sections=list, records=list, headers=dict)
cdef list _table_rows(Tree tree, Grid grid, list parents)

@cython.locals(
    style=Style, parent=index, node=index, innermost=index, inner=index, thread=Candidate, replies=index,
    is_whole=bint
)
cdef list _thread(Tree tree, Grid grid, list nodes)

@cython.locals(sums=list, around=list, number=index, node=index)
cpdef list own_sums(Tree tree, list records, values)

@cython.locals(records=list, more=list)
cpdef Candidate settle(Tree tree, Grid grid, Candidate candidate)

@cython.locals(known=set, added=list)
cdef bint _are_more_of_the_same(Tree tree, list records, list more, Kind kind) except -1

@cython.locals(
    main=list, style=Style, parents=set, related=list, nodes=list, other=Style
)
cdef list _with_relatives(Tree tree, list members, double least)

@cython.locals(
    only=index, groups=list, group=Candidate, largest=Candidate, most=index, total=index, size=index,
    record=tuple, alike=list, choices=list, chosen=list, candidate=Candidate, found=list
)
cdef list _variants(Tree tree, list records, cut)

@cython.locals(groups=list, start=index, stop=index, parent=index)
cdef list _by_parent(Tree tree, list records)

@cython.locals(style=Style, other_style=Style)
cdef bint _are_placed_alike(Tree tree, index node, index other) except -1

@cython.locals(total=index, node=index)
cdef index _bulk(Tree tree, list nodes) except? -1
