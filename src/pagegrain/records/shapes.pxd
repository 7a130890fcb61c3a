cimport cython

from pagegrain.tree.shape cimport Shape, consensus, overlap
from pagegrain.tree.styles cimport Style
from pagegrain.tree.walk cimport Tree

ctypedef Py_ssize_t index

cdef double _LEAST, _MOST_VOUCHED
cdef Shape NO_SHAPE

@cython.final
cdef class Kind:
    cdef public str tag
    cdef public frozenset stems
    cdef public Shape shape

    @cython.locals(likeness=double)
    cpdef double likeness(self, Style style, Shape shape) except? -1
    @cython.locals(shared=index)
    cdef double _vouching(self, Style style) except? -1

@cython.locals(nearest=index, best=double, number=index, kind=Kind, likeness=double)
cpdef index nearest_kind(list kinds, Style style, Shape shape) except? -1

@cython.locals(by_style=dict, sample=list, stems=frozenset, counts=dict, style=Style)
cpdef Kind kind_of(Tree tree, list nodes)

@cython.locals(node=index, shape=Shape)
cpdef Shape record_shape(Tree tree, tuple record)
