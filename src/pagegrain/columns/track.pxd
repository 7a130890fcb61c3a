cimport cython

from pagegrain.columns.field cimport Field, commonest, cue_in
from pagegrain.columns.place cimport Place, meeting_of
from pagegrain.columns.value cimport Value
from pagegrain.values.forms cimport pattern_of, rough_amount

ctypedef Py_ssize_t index

cdef index PRICE, _SAMPLE
cdef object _ONE

@cython.final
cdef class Signature:
    cdef readonly tuple key
    cdef readonly Place place
    cdef readonly str label, cue
    cdef readonly index position, order, count, form, size

@cython.final
cdef class Sample:
    cdef index size, count
    cdef index forms[7]
    cdef set texts, patterns, cues, words
    cdef double length, variety

    @cython.locals(length=index, value=Value, text=str)
    cdef _take(self, list chosen)

@cython.final
cdef class Track:
    cdef Signature main
    cdef tuple kind
    cdef Place place
    cdef readonly list signatures, values, records
    cdef object presence, spot, before, after
    cdef bint is_placed
    cdef Track whole
    cdef set previous, next
    cdef int standing
    cdef Sample _sample

    cdef absorb(self, Track other)
    cdef Sample sample(self)
    @cython.locals(steps=index)
    cdef index distance_to(self, Track other) except -1
    @cython.locals(field=Field, labels=dict, signature=Signature, value=Value, forms=cython.Py_ssize_t[7])
    cdef Field as_field(self)

@cython.final
cdef class Layout:
    cdef index records
    cdef dict presence

    @cython.locals(bits=list, spots=dict, track=Track, main=Signature, presence=object, record=index)
    cdef _lay_out(self, list rows, list tracks)

@cython.locals(track=Track, amounts=list)
cdef _compare_prices(list prices, index record)

@cython.locals(before=object, after=object, number=index, track=Track)
cdef _meet_neighbours(list row)
