from pagegrain.columns.markup.fragments cimport Fragment
from pagegrain.columns.markup.seams cimport Seams, detail_of
from pagegrain.columns.place cimport Place
from pagegrain.values.forms cimport has_digit

ctypedef Py_ssize_t index

cdef index BLOCK, CONTROL, EMPHASIS, HEADING, HIGHLIGHT, LINK, NAMED_LABEL, _SAMPLE

cdef class Tally:
    cdef public index count, records, most
    cdef public list texts
    cdef index _record, _run
    cdef dict _runs

    cpdef double steadiness(self) except? -1

cdef class Occurrences(Tally):
    cdef list right_texts

cdef class Census:
    cdef public index size
    cdef public dict seams, pairs, boxes, places
    cdef dict _pairs_in


cdef Place _child_towards(Place box, Place place)
cdef Place _root(Place place)
cdef index _meaning(Place place) except? -1
