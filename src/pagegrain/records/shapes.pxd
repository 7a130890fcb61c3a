cimport cython

from pagegrain.tree.styles cimport Style
from pagegrain.tree.walk cimport Tree

ctypedef Py_ssize_t index

@cython.final
@cython.no_gc
cdef class Kind:
    cdef public str tag
    cdef public frozenset stems
    cdef public object shape

    @cython.locals(likeness=double)
    cpdef double likeness(self, Style style, shape) except? -1
    cdef double _vouching(self, Style style) except? -1

@cython.locals(nearest=index, best=double, number=index, kind=Kind, likeness=double)
cpdef index nearest_kind(kinds, Style style, shape) except? -1

cpdef double overlap(shape, other_shape) except? -1

@cython.locals(sample=list, needed=index, reached=list, count=index)
cpdef consensus(list shapes)

@cython.locals(sample=list, styles=list, stems=frozenset)
cpdef Kind kind_of(Tree tree, list nodes)

@cython.locals(node=index)
cpdef record_shape(Tree tree, tuple record)
