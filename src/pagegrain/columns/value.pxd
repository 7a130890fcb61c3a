from pagegrain.columns.place cimport Place
from pagegrain.values.forms cimport form_of

cdef class Value:
    cdef public Place place
    cdef public str text, label
    cdef public Py_ssize_t node, last, position, form, order, count
    cdef public bint is_amid
    cdef public list items
    cdef public Value caption

    cpdef rewrite(self, str text)
