cimport cython

from pagegrain.tree.shape cimport Shape, shape_bit

ctypedef Py_ssize_t index

@cython.final
cdef class Style:
    cdef public str tag, written, key
    cdef public index flags
    cdef public tuple classes
    cdef public frozenset names, stems
    cdef public Shape bit

    @cython.locals(flags=index, classes=list, are_stems=bint, name=str)
    cdef _read(self, list names)

@cython.final
cdef class Styles:
    cdef dict known, _latest

    @cython.locals(style=Style)
    cpdef Style of(self, str tag, str class_attribute)

cdef Styles _shared

cpdef Styles shared_styles()

cpdef Style style_of(str tag, str class_attribute)

cdef list _TELLING_BY_START
cdef frozenset _STATES
cdef dict _known_flags, _TAG_FLAGS

@cython.locals(kept=list, start=index, position=index, character=Py_UCS4)
cpdef str stem(str class_name)

cdef index _class_flags(str name) except? -1

@cython.locals(position=index)
cdef bint _is_telling(str name) except -1

cdef index _start_of(str text, index position) except -1

@cython.locals(start=index)
cdef bint _is_state(str name) except -1
