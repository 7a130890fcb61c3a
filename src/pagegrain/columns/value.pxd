cimport cython

from pagegrain.columns.place cimport Place
from pagegrain.values.forms cimport form_of

cdef class Value:
    cdef public Place place
    cdef public str text, label
    cdef public Py_ssize_t node, last, position, form, order, count
    cdef public bint is_amid
    cdef public list items
    cdef public Value caption

    cdef _start(self, Place place, str text, Py_ssize_t node, Py_ssize_t position)
    cpdef rewrite(self, str text)

@cython.locals(value=Value)
cpdef Value new_value(Place place, str text, Py_ssize_t node, Py_ssize_t position)
