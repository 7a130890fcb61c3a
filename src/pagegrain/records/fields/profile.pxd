cimport cython

from pagegrain.records.fields.forms cimport cue_of, form_likeness, form_of
from pagegrain.records.fields.places cimport Place, nearness
from pagegrain.records.fields.reading cimport Piece

ctypedef Py_ssize_t index

cdef index PRICE, LARGEST_ALIGNMENT, MOST_SLOTS
cdef double _FIT, _CERTAIN

@cython.final
cdef class Slot:
    cdef public str label
    cdef public index count
    cdef public dict places, afters, cues
    cdef public list forms

    @cython.locals(count=index)
    cpdef note(self, Piece piece, index form, str cue)
    @cython.locals(fit=double, other=index, count=index)
    cpdef double form_fit(self, index form) except? -1

@cython.final
cdef class Profile:
    cdef public list slots
    cdef public set crowded, cues
    cdef public dict homes
    cdef set _rivals
    cdef dict _presence, _aligned
    cdef index _records

    @cython.locals(slots=list, traits=list, number=index, piece=Piece, signature=tuple, known=list)
    cpdef list assign(self, list pieces)
    @cython.locals(pieces=list, slots=list, previous=Slot, number=index, piece=Piece, slot=Slot)
    cpdef learn(self, list records)
    cdef index _place_after(self, Slot slot) except? -1
    @cython.locals(
        pieces=list, seen=set, piece=Piece, counts=dict, doubled=set, together=list, own=dict, cue=str,
        least=double, cues=list, telling=list
    )
    cdef _survey(self, list records)
    cdef bint _is_unsure(self, Piece piece) except -1
    @cython.locals(slots=list, piece=Piece)
    cdef list _homes_of(self, list pieces)
    @cython.locals(cue=str)
    cdef str _cue(self, Piece piece)
    @cython.locals(
        rows=index, width=index, slots=list, taken=set, free=list, scores=cython.double[::1],
        best=cython.double[::1], row=index, piece=Piece, form=index, cue=str, column=index, cell=index,
        highest=double
    )
    cdef list _align(self, list pieces, list homes)
    @cython.locals(other=Slot, place=Place)
    cdef bint _is_alone_in(self, Place cell, Slot slot) except -1
    @cython.locals(
        place=Place, near=double, other=Place, fit=double, score=double, other_cue=str, count=index
    )
    cdef double _score(self, Piece piece, index form, str cue, Slot slot) except? -1

cdef index _form(Piece piece) except? -1
