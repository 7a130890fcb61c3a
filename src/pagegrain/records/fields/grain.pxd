cimport cython

from pagegrain.records.fields.forms cimport cue_of, has_digit
from pagegrain.records.fields.places cimport Place
from pagegrain.tree.walk cimport Tree

ctypedef Py_ssize_t index

cdef index BLEND, CAPTIONED, LABEL, LISTED, LOOSE, PAIR, SPLIT
cdef index BLOCK, CELL, DIGITS, EMPHASIS, GLUED, HEADING, HIDDEN
cdef index HIGHLIGHT, IMAGE, LINK, NAMED_LABEL, NEW_LINE, TEXT, WORDS
cdef index PARAGRAPH

@cython.final
@cython.no_gc
cdef class Family:
    cdef public str tag
    cdef public list variants, nodes
    cdef public dict by_parent
    cdef public index grain, positions

    @cython.locals(siblings=list)
    cpdef add(self, index parent, index node)
    @cython.locals(parent=index, nodes=list)
    cpdef absorb(self, Family other)
    cpdef bint meets(self, Family other) except -1
    @cython.locals(found=list, nodes=list)
    cpdef list nodes_at(self, index position, bint and_later)

@cython.locals(counts=dict, most=index, count=index)
cpdef tuple commonest(list values)

@cython.locals(
    own_chars=index, run_on=index, lines=list, brood=list, count=index, previous=index, node=index,
    family=Family, has_fields=bint, has_paragraphs=bint, usual=index, times=index, is_ragged=bint,
    is_plain=bint, is_long=bint, is_wrapped=bint, is_classed=bint, is_part=bint
)
cpdef settle_grain(Tree tree, Place place, list broods, list families, bint has_headers)

@cython.locals(
    first=index, flags=index, usual=index, most=index, share=double, counts=list, times=index,
    is_classed=bint, is_regular=bint
)
cdef _settle_family(Tree tree, Place place, Family family, list broods, index worded)

@cython.locals(
    sides=list, glued=index, leading=index, parent=index, nodes=list, node=index, before=bint, after=bint,
    sibling=index, side=index, steady=index, in_title=bint, marked=list, text=str, times=index,
    is_echo=bint
)
cdef _settle_inline(Tree tree, Place place, Family family, list broods, index worded, index usual)

cdef bint _is_words(Tree tree, index node, index sibling) except -1

cdef bint _is_steady(Family family, index parents) except -1

@cython.locals(labels=list, brood=list, own=set, node=index, label=str, colon=str)
cdef bint _has_labels(Tree tree, list broods) except -1

@cython.locals(chars=index, plain=index, node=index, broods=list, labelled=index)
cdef bint _are_paragraphs(Tree tree, Family family, double share) except -1

@cython.locals(
    nodes=list, firsts=set, others=set, cues=list, numbered=index, rich=index, several=index,
    scattered=index, siblings=list, number=index, node=index, text=str
)
cdef bint _are_items(Tree tree, Family family, bint is_classed, bint is_regular, index most) except -1

@cython.locals(targets=dict, nodes=list, node=index)
cdef bint _are_actions(Tree tree, Family family) except -1

@cython.locals(new_lines=index, number=index, node=index)
cdef bint _are_adjacent(Tree tree, list siblings) except -1

@cython.locals(node=index, value=index)
cdef bint _are_labels(Tree tree, Place place, Family family) except -1

@cython.locals(firsts=list, lasts=list, nodes=list, node=index, parts=list, parents=index)
cdef index _paired(Tree tree, Family family) except? -1

@cython.locals(fitting=list)
cdef bint _is_vocabulary(list texts, index parents) except -1
