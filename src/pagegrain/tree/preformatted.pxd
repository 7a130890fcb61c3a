cimport cython

ctypedef Py_ssize_t index

cdef index _WIDEST_TABLE

@cython.locals(lines=list, texts=list)
cpdef lay_out_preformatted(element)

@cython.locals(marks=index, character=Py_UCS4)
cdef bint _is_rule(str text) except -1

cdef bint _is_labelled(str text) except -1

@cython.locals(lines=list, waiting=list, address=str, first=str, text=str)
cdef list _lines(element)

@cython.locals(rows=list, are_separators=bint, markup=list, n=index, start=index, part=str)
cdef str _as_tabbed(list lines, list texts)

@cython.locals(
    rows=list, gapped=list, starts=list, is_ruled_off=bint, markup=list, n=index, tag=str, cuts=list,
    cells=list
)
cdef str _as_table(list lines, list texts)

@cython.locals(width=index, padded=list, blank=list, starts=list, position=index, reaching=list)
cdef list _column_starts(list texts)

@cython.locals(markup=list, in_labelled_value=bint, line=list, text=str, continues=bint)
cdef str _as_lines(list lines, list texts)

@cython.locals(markup=str, position=index, text=str, address=str, part=str)
cdef str _markup(list line, index start, index stop)
