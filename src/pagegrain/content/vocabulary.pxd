cimport cython

from pagegrain.content.segments cimport Segments
from pagegrain.models.batches cimport score_words
from pagegrain.models.model cimport Model, model
from pagegrain.tree.styles cimport Style
from pagegrain.tree.walk cimport Tree, zeros

ctypedef Py_ssize_t index

cdef index HEADING, TEXT, _MOST_WORDS
cdef tuple _NAMING

@cython.final
cdef class Vocabulary:
    cdef readonly list words
    cdef readonly int[::1] heading
    cdef readonly double[::1] of_text, of_heading, of_name

    cdef _score_texts(self, Segments segments)
    @cython.locals(known=dict)
    cdef _score_names(self, Segments segments)

@cython.locals(tree=Tree, found=cython.int[::1], open_headings=list, segment=index, part=index)
cpdef headings_of(Segments segments)
@cython.locals(tree=Tree, node=index)
cpdef index heading_level(Segments segments, index segment) except -1
cpdef set text_words(str text)
@cython.locals(style=Style, words=set)
cpdef set name_words(Tree tree, index node)
@cython.locals(names=str)
cdef str _given_names(Tree tree, index node)
@cython.locals(start=index, length=index, after_small=bint, place=index, character=Py_UCS4, is_letter=bint)
cdef _add_words(set words, str text, bint is_name)
