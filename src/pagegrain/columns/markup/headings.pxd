cimport cython

from pagegrain.tree.grid cimport Grid
from pagegrain.tree.styles cimport Style
from pagegrain.tree.walk cimport Tree

ctypedef Py_ssize_t index

cdef index LONGEST_LABEL, BLOCK, CELL, DIGITS, EMPHASIS, HEADING, HIDDEN
cdef index IMAGE, LINK, TEXT, WORDS, LONGEST_HEADING, _LOOK_BACK

@cython.locals(first=index, above=index)
cpdef tuple find_headers(Tree tree, Grid grid, list records)

@cython.locals(
    names=list, below=list, signs=index, position=index, name=index, everywhere=index, bold=index,
    cells=list
)
cdef bint _is_header(Tree tree, index row, list records) except -1

@cython.locals(cells=list)
cdef dict _column_names(Tree tree, Grid grid, index header)

@cython.locals(earlier=list)
cdef index _previous_row(Tree tree, index row) except? -1

@cython.locals(
    found=list, number=index, texts=dict, best=str, most=double, key=str, headings=list, is_heading=bint,
    share=double
)
cpdef str learn_heading(Tree tree, list records)

@cython.locals(headings=list, heading=str, number=index)
cpdef list group_headings(Tree tree, list records, str key)

cdef list _cells(Tree tree, index row)

@cython.locals(
    start=index, previous=tuple, stop=index, texts=dict, looked=index, node=index, is_hidden=bint,
    holder=index, style=Style, is_whole=bint, box=index
)
cdef dict _texts_above(Tree tree, list records, index number)
