cimport cython

from pagegrain.records.fields.forms cimport form_of
from pagegrain.records.fields.places cimport Place
from pagegrain.records.fields.profile cimport Slot
from pagegrain.records.fields.reading cimport Piece
from pagegrain.records.fields.schema cimport Column, Sheet

ctypedef Py_ssize_t index

cdef index CONTROL, _LOOKED_AT

@cython.final
cdef class Check:
    cdef public object model
    cdef public index rows
    cdef public dict counts, moved, form_fits, unknown

    @cython.locals(number=index, pieces=list, slots=list, position=index)
    cdef _count(self, Sheet sheet)
    @cython.locals(count=index)
    cdef _note(self, Piece piece, Slot slot)
    @cython.locals(expected=double, found=double, slot=Slot, share=double)
    cpdef double coverage(self) except? -1
    @cython.locals(anchors=set, slot=Slot)
    cpdef index marks(self) except? -1
    cpdef bint has_newcomer(self) except -1
    @cython.locals(has_newcomer=bint, column=Column, slot=Slot, count=index)
    cpdef bint has_shifted(self) except -1
    @cython.locals(notes=list, gone=list, new=list)
    cpdef list notes(self, str source)

@cython.locals(shown=str, more=str)
cpdef str new_fields_note(str source, list examples)

@cython.locals(piece=Piece)
cdef str _example(list pieces)

cdef double _purity(Slot slot) except? -1
