cimport cython

from pagegrain.columns.field cimport Field
from pagegrain.columns.place cimport Place
from pagegrain.columns.value cimport Value

cdef Py_ssize_t CONTROL, _LOOKED_AT

@cython.final
cdef class Seen:
    cdef readonly Py_ssize_t count, moved, looked_at
    cdef double form_fit

cdef bint _has_had(Field field, Value value) except -1
