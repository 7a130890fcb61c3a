cimport cython

from pagegrain.records.fields.forms cimport has_words
from pagegrain.records.fields.places cimport Place
from pagegrain.records.fields.profile cimport Slot
from pagegrain.records.fields.reading cimport Piece
from pagegrain.tree.walk cimport Tree

ctypedef Py_ssize_t index

cdef index CELL, CONTROL, LINK, NEW_LINE, TEXT

@cython.final
cdef class Field:
    cdef public Slot slot
    cdef public list values, examples
    cdef public str header, hint
    cdef public Field caption
    cdef public Place place
    cdef public index filled
    cdef public set distinct
    cdef public bint is_address, is_named

    cpdef close(self)

@cython.locals(kept=list, captions=set, number=index, field=Field)
cpdef list useful_fields(Tree tree, list fields)

@cython.locals(
    texts=list, by_kin=dict, number=index, field=Field, captions=set, numbers=list, pairs=list,
    caption=Field, value=Field
)
cdef set _captions(Tree tree, list fields)

@cython.locals(record=index, piece=Piece, other_record=index, other_piece=Piece, box=index)
cdef bint _are_alone_together(Tree tree, Field field, Field other) except -1

@cython.locals(
    place=Place, kinds=index, records=index, text=str, is_icon=bint, other=Field, piece=Piece,
    shares_line=bint, is_like_value=bint
)
cdef bint _is_furniture(Tree tree, Field field, list following) except -1

@cython.locals(later=index)
cdef bint _goes_on(Tree tree, index node) except -1

@cython.locals(later=index, is_on_its_line=bint)
cdef bint _is_beside(Tree tree, Field label, Field value) except -1

@cython.locals(text=str, other=Field)
cdef _leave_hint(Tree tree, Field field, list fields, index number)

@cython.locals(
    kept=list, by_value=dict, field=Field, record=index, original=Field, other=Field, value=str,
    rivals=list, chosen=set
)
cdef list _without_copies(list fields)

cpdef tuple _worth(Field field)

cdef str _essence(Field field, str value)

@cython.locals(same=index, record=index)
cdef bint _is_copy(Field field, Field other) except -1

@cython.locals(
    is_tooltip=bint, sample=list, length=index, covered=index, parts=index, record=index, other=Field,
    within=index, around=index, chars=index, value=str
)
cdef bint _says_it_again(Field field, list fields) except -1
