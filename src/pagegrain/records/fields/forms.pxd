cimport cython

ctypedef Py_ssize_t index

cdef index NUMBER, SHORT_WITH_DIGITS, LINE_WITH_DIGITS, SHORT, LINE, PROSE

@cython.locals(length=index, digits=index, letters=index, signs=index, character=Py_UCS4)
cpdef index form_of(str text) except? -1

@cython.locals(low=index, high=index)
cpdef double form_likeness(index form, index other) except? -1

cpdef bint is_currency(str text) except -1

@cython.locals(character=Py_UCS4)
cpdef bint has_digit(str text) except -1

@cython.locals(character=Py_UCS4)
cpdef bint has_words(str text) except -1

@cython.locals(start=index, position=index, character=Py_UCS4)
cpdef str cue_of(str text)
