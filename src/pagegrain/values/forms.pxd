cimport cython

ctypedef Py_ssize_t index

cdef frozenset _CODES, _SIGNS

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

@cython.locals(symbols=list, character=Py_UCS4, last=Py_UCS4)
cpdef str pattern_of(str text)
