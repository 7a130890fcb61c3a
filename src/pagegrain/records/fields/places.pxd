cimport cython

from pagegrain.tree.styles cimport Style

ctypedef Py_ssize_t index

cdef index BLOCK, CELL, CONTROL, EMPHASIS, HEADING, LINK, _MOST_REMEMBERED
cdef index _MOST_COMPARED

@cython.final
cdef class Place:
    cdef public Place parent, anchor, cell
    cdef public str tag, separator
    cdef public list variants, children, attributes, classes
    cdef public index position, grain, siblings, flags, depth, within
    cdef public bint joins_lines, is_prose, by_column, is_stranger, is_attribute, is_struck, is_counted
    cdef public frozenset stems
    cdef public object kin
    cdef dict _known, _columns

    @cython.locals(variant=frozenset, style=Style, is_marked=bint, is_column=bint)
    cdef _derive(self, Place parent, str tag, list variants, index position)
    @cython.locals(found=list)
    cpdef list family(self, Style style)
    @cython.locals(child=Place, cell=Place)
    cpdef Place column(self, index position)
    @cython.locals(place=Place)
    cpdef adopt(self)
    cpdef bint is_old_price(self) except -1
    @cython.locals(step=str)
    cpdef str path(self)
    @cython.locals(
        names=frozenset, rivals=list, nearest=Place, child=Place, best=double, by_stems=double,
        variant=frozenset, likeness=double
    )
    cdef list _nearest(self, Style style)
    @cython.locals(place=Place)
    cdef Place _stranger(self, Style style)

@cython.locals(anchor=Place, other_anchor=Place, shared=Place)
cpdef double nearness(Place place, Place other) except? -1

cdef Place _meeting(Place place, Place other)
