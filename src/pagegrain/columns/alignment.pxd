cimport cython

from pagegrain.columns.field cimport Field, cue_in, has_key_of, key_of, number_values
from pagegrain.columns.likeness cimport describe_likeness
from pagegrain.columns.place cimport Place
from pagegrain.columns.track cimport Layout, Signature, Track
from pagegrain.columns.value cimport Value
from pagegrain.models.scorecard cimport Scorecard

ctypedef Py_ssize_t index

@cython.locals(aligner=_Aligner, tracks=dict)
cpdef list align(list records, judge=*)

@cython.locals(
    cues=dict, previous=list, known=list, values=list, row=list, number=index, value=Value, track=Track,
    record=object
)
cdef list _rows(list records, dict tracks)

@cython.locals(crowded=dict, values=list, value=Value, counts=dict)
cdef dict _cues(list records)

@cython.locals(filled=dict, track=Track)
cdef set _simple(list tracks)

@cython.final
cdef class _Aligner:
    cdef set simple
    cdef Layout layout
    cdef object judge
    cdef Scorecard card
    cdef dict by_kind, following

    @cython.locals(offers=list, is_new=bint, track=Track, field=Track, previous=Track, chance=double)
    cdef place_new(self, list row)
    @cython.locals(field=Track, other=Track, best=Track, highest=double, chance=double)
    cdef unite(self)
    @cython.locals(field=Track)
    cdef list fields(self)
    cdef double _chance(self, Track track, Track field) except? -1
    @cython.locals(own=Signature, other=Signature)
    cdef bint _is_at_home(self, Track track, Track field) except -1
    @cython.locals(free=list, field=Track)
    cdef list _rivals(self, Track track)
