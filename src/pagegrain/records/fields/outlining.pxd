cimport cython

from pagegrain.records.fields.attributes cimport data_attributes
from pagegrain.records.fields.grain cimport Family, commonest, settle_grain
from pagegrain.records.fields.places cimport Place
from pagegrain.records.shapes cimport overlap
from pagegrain.tree.grid cimport Grid
from pagegrain.tree.styles cimport Style
from pagegrain.tree.walk cimport Tree

ctypedef Py_ssize_t index

cdef index BLEND, DEEPEST, LOOSE, SPLIT, BREAK, HEADING, SKIPPED
cdef index TEXT, MOST_FAMILIES, MOST_POSITIONS
cdef double ALIKE

@cython.locals(root=Place)
cpdef Place learn_outline(Tree tree, Grid grid, list records, bint has_headers)

@cython.final
cdef class Outliner:
    cdef public Tree tree
    cdef public Grid grid
    cdef public bint has_headers

    @cython.locals(families=list, family=Family, count=index, position=index, child=Place, nodes=list)
    cpdef learn(self, Place place, list broods)
    @cython.locals(tree=Tree, name=str, node=index)
    cdef _descend(self, Place place, list nodes)
    @cython.locals(
        columns=dict, widths=list, row=index, position=index, cells=list, number=index, nodes=list,
        first=Style, last=Style, cell=Place
    )
    cdef bint _learn_columns(self, Place place, list rows) except -1
    @cython.locals(
        tree=Tree, by_style=dict, number=index, node=index, style=Style, family=Family, families=list
    )
    cdef list _families(self, Place place, list broods)

@cython.locals(by_tag=dict, family=Family)
cdef list _by_tag(list families)

@cython.locals(counts=dict, family=Family, name=str, joined=dict, names=frozenset, kept=frozenset)
cdef list _without_rare_classes(list families)

@cython.locals(kept=list, family=Family, nearest=Family, best=double, other=Family, likeness=double)
cdef list _merged(Tree tree, list families)

@cython.locals(stems=frozenset, other_stems=frozenset, inside=double)
cdef double _likeness(Tree tree, Family family, Family other) except? -1
