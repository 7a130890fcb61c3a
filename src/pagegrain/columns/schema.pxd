cimport cython

from pagegrain.columns.field cimport Field, has_key_of, key_of, number_values
from pagegrain.columns.place cimport Place, meeting_of
from pagegrain.columns.value cimport Value

@cython.final
cdef class Column:
    cdef public str name, pattern
    cdef public list fields, examples
    cdef public bint is_list

cdef _put(dict row, Column column, Value value)
