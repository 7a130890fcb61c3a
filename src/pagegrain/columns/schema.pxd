cimport cython

from pagegrain.columns.field cimport Field, key_of, number_values
from pagegrain.columns.place cimport Place, meeting_of
from pagegrain.columns.value cimport Value

cdef class Column:
    cdef public str name, pattern
    cdef public list fields, examples
    cdef public bint is_list
