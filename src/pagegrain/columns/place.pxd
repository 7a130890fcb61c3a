cimport cython

from pagegrain.tree.styles cimport Style, style_of

ctypedef Py_ssize_t index

cdef index CELL, CONTROL, EMPHASIS, HEADING, LINK

cdef class Place:
    cdef public Place parent, anchor, cell
    cdef public str tag
    cdef public list variants, children, attributes, terms, classes
    cdef public frozenset stems
    cdef public index column, flags, depth, within, slot
    cdef public bint by_column, is_repeated, is_revealed, is_stranger, is_attribute, is_address, is_struck
    cdef public double chars
    cdef dict _known
    cdef str _meaning

    @cython.locals(style=Style, variant=frozenset)
    cdef _derive(self, Place parent, str tag, list variants)
    cpdef str meaning(self)
    @cython.locals(found=Place)
    cpdef Place child(self, Style style)
    cpdef Place cell_in(self, index column)
    cpdef Place add(self, Place child)
    @cython.locals(child=Place, nearest=Place, rivals=list, best=double, likeness=double)
    cdef Place _nearest(self, Style style)

cpdef Place meeting_of(Place place, Place other)
