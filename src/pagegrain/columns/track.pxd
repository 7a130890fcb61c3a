from pagegrain.columns.field cimport Field, cue_in
from pagegrain.columns.place cimport Place, meeting_of
from pagegrain.columns.value cimport Value
from pagegrain.values.forms cimport form_likeness, pattern_of

ctypedef Py_ssize_t index

cdef index CONTROL, EMPHASIS, HEADING, LINK

cdef class Sample:
    cdef public index size
    cdef public list forms
    cdef public set texts, patterns, cues, words
    cdef public double length, variety

cdef class Track:
    cdef public tuple key, kind
    cdef public dict keys
    cdef public Place place
    cdef public list values, records
    cdef public object presence, spot, before, after
    cdef public Track field
    cdef public set previous, next
    cdef public int standing
    cdef Sample _sample

    cpdef Sample sample(self)

cdef class Layout:
    cdef public index records
    cdef public dict presence
