cimport cython

from pagegrain.tree.shape cimport Shape

ctypedef Py_ssize_t index

@cython.final
cdef class Style:
    cdef public str tag, written, key
    cdef public index flags
    cdef public tuple classes
    cdef public frozenset names, stems
    cdef public Shape bit

@cython.final
cdef class Styles:
    cdef dict known, _latest

    @cython.locals(style=Style)
    cpdef Style of(self, str tag, str class_attribute)

cdef Styles _shared

cpdef Styles shared_styles()

cpdef Style style_of(str tag, str class_attribute)

cdef list _TELLING
cdef tuple _STATES

@cython.locals(lower=str, word=str)
cdef index _class_flags(str name) except? -1

cdef bint _is_state(str name) except -1
