cimport cython

ctypedef Py_ssize_t index

cdef frozenset _CODES, _SIGNS

@cython.locals(length=index, letters=index, signs=index, character=Py_UCS4)
cpdef index form_of(str text) except? -1

@cython.locals(start=index, position=index)
cdef bint _has_code(str text) except -1

cdef bint _is_letter(Py_UCS4 character) noexcept

@cython.locals(words=list, start=index, position=index)
cpdef list first_words(str text, index most)

@cython.locals(low=index, high=index)
cpdef double form_likeness(index form, index other) except? -1

cpdef bint is_currency(str text) except -1

@cython.locals(character=Py_UCS4)
cpdef bint has_digit(str text) except -1

@cython.locals(character=Py_UCS4)
cpdef bint has_words(str text) except -1

@cython.locals(character=Py_UCS4, is_after_space=bint)
cpdef str single_spaced(str text)

@cython.locals(position=index)
cpdef index position_of(Py_UCS4 character, str text, index start, index stop) except -2

@cython.locals(start=index, position=index, character=Py_UCS4)
cpdef str cue_of(str text)

@cython.locals(symbols=list, character=Py_UCS4, last=Py_UCS4)
cpdef str pattern_of(str text)

@cython.locals(written=str, character=Py_UCS4)
cpdef double rough_amount(str text) except? -1
