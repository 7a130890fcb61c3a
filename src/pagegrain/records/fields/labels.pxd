cimport cython

from pagegrain.records.fields.forms cimport has_digit, has_words
from pagegrain.records.fields.places cimport Place
from pagegrain.records.fields.reading cimport Piece, trimmed

ctypedef Py_ssize_t index

cdef index LONGEST_LABEL, HEADING, LINK

@cython.locals(
    counts=dict, found=list, pieces=list, own=dict, piece=Piece, label=str, labels=set, places=set,
    recurring=list, is_alone=bint
)
cpdef frozenset learn_labels(list records)

@cython.locals(targets=dict, side_by_side=set, pieces=list, previous=Place, piece=Piece)
cdef set _link_labels(list records)

cdef str _link_label(Piece piece)

@cython.locals(values=list, waiting=str, latest=Piece, piece=Piece, label=str)
cpdef list attach_labels(list pieces, frozenset labels)

@cython.locals(text=str, position=index, character=Py_UCS4, label=str)
cdef str _before_colon(Piece piece)
