cimport cython

ctypedef Py_ssize_t index

@cython.final
@cython.no_gc
cdef class Style:
    cdef public str tag, key
    cdef public index flags
    cdef public tuple classes
    cdef public frozenset names, stems
    cdef public object bit

cdef list _TELLING
cdef tuple _STATES

@cython.locals(lower=str, word=str)
cdef index _class_flags(str name) except? -1

cdef bint _is_state(str name) except -1
