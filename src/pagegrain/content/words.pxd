cimport cython

from pagegrain.content.segments cimport Segments
from pagegrain.tree.styles cimport Style
from pagegrain.tree.walk cimport Tree, zeros

ctypedef Py_ssize_t index

cdef index HEADING, TEXT, _MOST_WORDS, _CAPTION
cdef tuple _NAMING

@cython.final
cdef class Words:
    cdef readonly list of_text, names
    cdef readonly int[::1] heading, name
    cdef readonly set title, description
    cdef readonly dict of_page

    @cython.locals(named=set, places=dict, style=Style, words=set)
    cdef _read_names(self, Segments segments)
    @cython.locals(captions=set)
    cdef _read_page(self, Segments segments)
    @cython.locals(declared=list, tag=str)
    cdef _read_head(self, root)

@cython.locals(
    found=cython.int[::1], outer=cython.int[::1], part_end=cython.int[::1], current=index, part=index
)
cdef _headings(Segments segments)
@cython.locals(node=index)
cpdef index heading_level(Segments segments, index segment) except -1
cpdef set text_words(str text)
@cython.locals(
    start=index, length=index, after_small=bint, has_capital=bint, place=index, character=Py_UCS4,
    is_small=bint, is_letter=bint
)
cdef _add_words(set words, str text, bint is_name)
