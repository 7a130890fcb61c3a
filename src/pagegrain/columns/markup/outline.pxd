cimport cython

from pagegrain.columns.markup.attributes cimport learn_attributes
from pagegrain.columns.markup.fragments cimport unwrapped
from pagegrain.columns.place cimport Place
from pagegrain.tree.grid cimport Grid
from pagegrain.tree.shape cimport overlap, Shape
from pagegrain.tree.styles cimport Style
from pagegrain.tree.walk cimport Tree

ctypedef Py_ssize_t index

cdef index BREAK, DEEPEST, HEADING, HIDDEN, SKIPPED, TEXT

@cython.final
cdef class Family:
    cdef str tag
    cdef list variants, nodes
    cdef set parents

    cdef absorb(self, Family other)

@cython.locals(chars=index, texts=index, record=tuple, node=index)
cpdef Place learn_outline(Tree tree, Grid grid, list records, bint has_headers)

@cython.final
cdef class Outliner:
    cdef Tree tree
    cdef Grid grid
    cdef bint has_headers, is_folded

    @cython.locals(family=Family, child=Place)
    cdef learn(self, Place place, list siblings)
    @cython.locals(chars=index, node=index, has_elements=bint)
    cdef _descend(self, Place place, list nodes)
    @cython.locals(child=index, flags=index)
    cdef list _elements_in(self, index node)
    @cython.locals(cells=list, number=index, nodes=list, first=Style, last=Style)
    cdef bint _learn_columns(self, Place place, list rows) except -1
    @cython.locals(widest=index, node=index, style=Style, family=Family)
    cdef list _families(self, Place place, list siblings)

@cython.locals(family=Family, first=Family)
cdef list _by_tag(list families)

@cython.locals(family=Family, first=Family)
cdef list _without_rare_classes(list families)

@cython.locals(family=Family, other=Family, nearest=Family)
cdef list _merged(Tree tree, list families)

cdef double _likeness(Tree tree, Family family, Family other) except? -1
