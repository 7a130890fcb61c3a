from pagegrain.columns.markup.fragments cimport Fragment
from pagegrain.columns.place cimport Place
from pagegrain.values.forms cimport form_of, is_currency

cdef class Seams:
    cdef public dict boxes, pairs, details
    cdef public set prose

    cpdef bint joins(self, Fragment left, Fragment right) except -1

cpdef tuple detail_of(Fragment left, Fragment right)

cdef _kind(str text)
