cimport cython

from pagegrain.columns.markup.fragments cimport Fragment
from pagegrain.columns.place cimport Place
from pagegrain.values.forms cimport form_of, is_currency, position_of

ctypedef Py_ssize_t index

cdef index BLOCK, EMPHASIS, NEW_BLOCK, NEW_LINE, NUMBER, SHORT_WITH_DIGITS
cdef index _CURRENCY, _LABEL, _LOWER_CASE, _WORDS
cdef str PUNCTUATION

@cython.final
cdef class Seams:
    cdef public dict boxes, pairs, details
    cdef public set prose

    @cython.locals(details=dict)
    cpdef bint joins(self, Fragment left, Fragment right) except -1
    cdef bint _guess(self, Fragment left, Fragment right) except -1

cdef bint _is_plain(Place place, Place box) except -1

@cython.locals(mark=str)
cpdef tuple detail_of(Fragment left, Fragment right)

cdef bint _is_punctuation(Py_UCS4 character) except -1

@cython.locals(colon=index, form=index)
cdef index _kind(str text) except -1
