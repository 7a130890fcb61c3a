cimport cython

from pagegrain.columns.markup.splits cimport trimmed
from pagegrain.columns.place cimport Place
from pagegrain.columns.value cimport Value
from pagegrain.tree.walk cimport Tree
from pagegrain.values.forms cimport has_digit, has_words, position_of

ctypedef Py_ssize_t index

cdef index CONTROL, HEADING, LINK, NAMED_LABEL, PROSE, SHORT, SHORT_WITH_DIGITS

@cython.final
cdef class Labels:
    cdef public set before_colon, terms
    cdef public dict captions

    @cython.locals(value=Value, captions=dict, side=index, label=str, waiting=str, latest=Value)
    cpdef list attach(self, list values)

@cython.locals(colon=index, label=str)
cdef str before_colon(Value value)

@cython.locals(labels=Labels, values=list, number=index, value=Value, place=Place, side=index, alike=dict)
cpdef Labels learn_labels(Tree tree, list records)

@cython.locals(value=Value)
cdef list _texts(list values)

@cython.locals(values=list, value=Value, label=str, own=dict)
cdef set _before_colons(list records)

cdef bint _is_running_text(Value value) except -1

@cython.locals(value=Value, box=index, end=index, has_next=bint, has_previous=bint)
cdef index _side(Tree tree, list values, index number) except -2

@cython.locals(value=Value)
cdef bint _is_within(list values, index number, index start, index stop) except -1

@cython.locals(place=Place, value=Value, side=index, own=index)
cdef _learn_captions(Labels labels, list found, index records)
