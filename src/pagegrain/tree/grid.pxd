cimport cython

from pagegrain.tree.walk cimport Tree

ctypedef Py_ssize_t index

cdef index CELL, DIGITS, GLUED, HIDDEN, LINK, TEXT, WORDS, WIDEST_SPAN, MOST_CARRIED, _TOP

@cython.final
cdef class Grid:
    cdef Tree _tree
    cdef dict _rows, _has_spans, _header_digests
    cdef public dict column

    @cython.locals(section=index)
    cpdef list cells(self, index row)
    @cython.locals(tree=Tree, table=index)
    cpdef bint is_header(self, index row) except -1
    cpdef bint has_header(self, index table) except -1
    @cython.locals(tree=Tree, headers=index, icons=index, cell=index)
    cdef bint _is_marked_as_header(self, index row) except -1
    @cython.locals(tree=Tree, digests=set, bold=list, row=index)
    cdef set _top_rows(self, index table)
    @cython.locals(tree=Tree, node=index, parent=index)
    cdef bint _is_bold(self, index row) except -1
    @cython.locals(cells=list, last=index)
    cpdef index width(self, index row) except? -1
    @cython.locals(
        tree=Tree, table=index, sections=list, stacks=dict, limit=index, section=index, row=index,
        cells=list, position=index, cell=index, start=index, text=str, column=index, stack=list
    )
    cpdef dict headers(self, index first_row)
    @cython.locals(tree=Tree)
    cdef str _name_in(self, index cell)
    @cython.locals(tree=Tree, texts=list, node=index)
    cdef str _without_menus(self, index cell)
    @cython.locals(tree=Tree, cells=list, cell=index)
    cdef list _own_cells(self, index row)
    @cython.locals(
        carried=dict, number=index, row=index, placed=dict, column=index, cell=index, width=index,
        height=index
    )
    cdef _lay_out(self, index section)
    @cython.locals(written=str)
    cdef index _span(self, index cell, str attribute) except? -1
