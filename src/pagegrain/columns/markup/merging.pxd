cimport cython

from pagegrain.columns.markup.fragments cimport Fragment
from pagegrain.columns.markup.seams cimport Seams
from pagegrain.columns.markup.splits cimport trimmed
from pagegrain.columns.place cimport Place
from pagegrain.columns.value cimport Value, new_value
from pagegrain.tree.walk cimport Tree

ctypedef Py_ssize_t index

cdef index HEADING, HIGHLIGHT, LINK

@cython.locals(values=list, start=index, number=index, left=Fragment, fragment=Fragment)
cpdef list merged(Tree tree, list fragments, Seams seams, set lists)

@cython.locals(struck=Value, price=Value)
cdef list _without_void_prices(list values)

@cython.locals(number=index, first_attribute=index, first=Fragment, fragment=Fragment)
cdef _add_run(Tree tree, list fragments, index start, index stop, list values, set lists)

@cython.locals(
    first=Fragment, last=Fragment, fragment=Fragment, following=Fragment, place=Place, value=Value, text=str,
    after=str, items=list, parts=list, number=index, position=index, is_figures=bint, is_marked=bint,
    is_apart=bint
)
cdef Value _text_value(list fragments, index start, index stop, set lists)

@cython.locals(number=index, is_within=bint, is_listed=bint, text=Value, earlier=Value, value=Value)
cdef _add_attribute(Tree tree, Fragment fragment, list values, index start, set lists)

cdef str _completed(str before, str text, str after)

@cython.locals(number=index, longest=Value, value=Value)
cdef Value _caption(Tree tree, index element, list values, index start)
