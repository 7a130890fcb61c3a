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
