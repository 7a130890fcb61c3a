cimport cython

from pagegrain.records.extent cimport Tally
from pagegrain.tree.walk cimport Tree

ctypedef Py_ssize_t index

cdef index CELL, FIELD, IMAGE, LINK, TEXT, AMPLE_AREA, _HEADING

@cython.locals(other=Tally, is_same_run=bint)
cpdef bint is_half(Tally tally, list rivals) except -1

@cython.locals(record=tuple)
cpdef bint has_rows_of_notes(Tree tree, list sample) except -1

@cython.locals(records=list, record=tuple, node=index, is_name=bint)
cpdef bint are_properties(Tree tree, Tally tally) except -1

@cython.locals(record=tuple, node=index)
cpdef bint are_facets(Tree tree, list sample) except -1

@cython.locals(last=index)
cpdef index first_text(Tree tree, index node) except? -1

@cython.locals(parents=index)
cpdef double fragments(Tally tally) except? -1

@cython.locals(area=double, record=tuple, node=index, box=list, ancestor=index)
cpdef double tininess(Tree tree, list sample) except? -1

@cython.locals(most=double, inner=Tally, is_rich=bint, beside=index, is_only_headed=bint, share=double)
cpdef double grouping(Tree tree, Tally outer, list rivals) except? -1

@cython.locals(starts=list, record=tuple, changes=index, number=index)
cdef bint _are_labelled(Tree tree, list records) except -1
