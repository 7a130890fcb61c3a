cimport cython

from pagegrain.records.fields.attributes cimport attribute_value
from pagegrain.records.fields.forms cimport has_words, is_currency
from pagegrain.records.fields.places cimport Place
from pagegrain.tree.grid cimport Grid
from pagegrain.tree.walk cimport Tree
from pagegrain.tree.urls cimport Resolver

ctypedef Py_ssize_t index

cdef index BLEND, CAPTIONED, DEEPEST, LABEL, LISTED, LOOSE, PAIR
cdef index BLOCK, BREAK, CELL, GLUED, HEADING, HIDDEN, IMAGE
cdef index LINK, NEW_LINE, SKIPPED, TEXT, WORDS

@cython.final
@cython.no_gc
cdef class Piece:
    cdef public Place place
    cdef public index node, form
    cdef public str text, after, label, cue
    cdef public list items
    cdef public bint is_label, precedes_colon, is_amid, is_adrift

@cython.final
cdef class Reader:
    cdef public Tree tree
    cdef public Grid grid
    cdef public Resolver resolver
    cdef public Place outline
    cdef public list pieces
    cdef public Piece last
    cdef public set unwanted

    @cython.locals(kept=list, previous=Piece, piece=Piece, parts=list, part=str)
    cpdef list read(self, tuple record)
    @cython.locals(
        tree=Tree, text=Piece, after=str, seen=dict, lists=dict, start=index, following=index, node=index,
        flags=index, family=list, child=Place, count=index
    )
    cdef _read_nodes(self, Place place, index first, index stop)
    @cython.locals(piece=Piece, place=Place)
    cdef _set_adrift(self, Place first, index start)
    @cython.locals(
        tree=Tree, start=index, piece=Piece, cells=list, number=index, attribute=Place, value=str,
        first=Piece
    )
    cdef _read_element(self, Place place, index node, str after)
    @cython.locals(tree=Tree, text=str, gap=index, last=Piece, is_raised=bint)
    cdef Piece _add_text(self, Place place, index node, Piece piece, str after, bint is_amid)
    cdef bint _is_raised(self, index node) except -1
    @cython.locals(tree=Tree, following=index, start=str)
    cdef bint _is_in_sentence(self, index node, Piece text) except -1
    @cython.locals(
        tree=Tree, values=list, attribute=Place, wanted=index, inner=index, key=Place, value=str,
        piece=Piece
    )
    cdef _add_item(self, Place place, index node, dict lists, str after)
    @cython.locals(tree=Tree, parts=list, label=index, piece=Piece)
    cdef _add_pair(self, Place place, index node, str after)

@cython.locals(place=Place, text=str)
cdef list _parts(Piece piece)

@cython.locals(kept=str, is_negative=bint)
cpdef str trimmed(str text)

@cython.locals(last=str, first=str)
cdef bint _is_one_amount(str before, str text, index gap) except -1
