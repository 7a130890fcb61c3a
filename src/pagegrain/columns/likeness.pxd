cimport cython

from pagegrain.columns.place cimport Place, meeting_of
from pagegrain.columns.track cimport Layout, Sample, Signature, Track
from pagegrain.models.scorecard cimport Scorecard
from pagegrain.values.forms cimport form_likeness

ctypedef Py_ssize_t index

cdef index CONTROL, EMPHASIS, HEADING, LINK, PRICE
cdef object _bit_count

cpdef describe_likeness(Track track, Track field, Layout layout, Scorecard card)

@cython.locals(other=Signature, share=double)
cdef Place _compare_keys(Track track, Track field, Scorecard card)

@cython.locals(meaning=str, near_meaning=str, side_by_side=double)
cdef _compare_places(Place own, Place near, Layout layout, Scorecard card)

@cython.locals(own=Sample, other=Sample)
cdef _compare_values(Track track, Track field, Scorecard card)

cdef _compare_neighbours(Track track, Track field, Scorecard card)

@cython.locals(first=index, second=index, fit=double)
cdef double _form_fit(Sample own, Sample other) except? -1

@cython.locals(steps=index, same=index)
cdef double _same_steps(Place place, Place other, Place meeting) except? -1

cdef double _overlap(frozenset first, frozenset second) except? -2

@cython.locals(shared=index)
cdef index _shared(set first, set second) except -1

cdef double _containment(set first, set second) except? -2

cdef double _bit_overlap(first, second) except? -1

cdef index _count(bits) except -1
