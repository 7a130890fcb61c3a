cimport cython

from pagegrain.columns.place cimport Place
from pagegrain.columns.value cimport Value
from pagegrain.values.forms cimport cue_of, form_likeness

ctypedef Py_ssize_t index

cdef index LINE_WITH_DIGITS, SHORT, _MOST_COUNTED

cdef class Field:
    cdef public dict keys, places
    cdef public list forms, values, records
    cdef public index count
    cdef public str label, header

    cpdef note(self, tuple key, index count)
    @cython.locals(fit=double, other=index)
    cpdef double form_fit(self, index form) except? -1

@cython.locals(most=index, count=index)
cpdef commonest(dict counts)

@cython.locals(
    latest=dict, value=Value, earlier=Value, seen=cython.ulonglong, shared=cython.ulonglong,
    bit=cython.ulonglong
)
cpdef number_values(list values)

@cython.locals(caption=Value)
cpdef str cue_in(Value value)

@cython.locals(cue=str, known=set, count=index)
cpdef tuple key_of(Value value, dict cues)

cpdef bint has_key_of(Value value, Value other, dict cues) except -1

cdef index _rough_form(Value value) noexcept
