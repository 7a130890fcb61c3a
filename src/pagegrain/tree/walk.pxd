cimport cython

from pagegrain.tree.hiding cimport hidden_elements
from pagegrain.tree.shape cimport Shape
from pagegrain.tree.styles cimport Style, Styles, shared_styles

ctypedef Py_ssize_t index

cdef index BLOCK, BREAK, CELL, DIGITS, GLUED, HIDDEN, IMAGE
cdef index LINK, NEW_BLOCK, NEW_LINE, SKIPPED, SPACE, TEXT, UNTIDY
cdef index COLON, DATED, MONEY, QUESTION, WORDS, PICTURE, _FIRST_ROOM
cdef Style _TEXT_STYLE
cdef Shape _ONE_CELL_SHAPE
cdef list _CELL_BITS
cdef object _ZERO

@cython.final
cdef class Tree:
    cdef public bint rendered
    cdef public index size, depth
    cdef public list styles, sources, shapes
    cdef public int[::1] parent, flags, gap, chars, digest, end, holds
    cdef public int[::1] link_chars, texts, pictures

    @cython.locals(
        styles=Styles, waiting=cython.int[::1], depth=index, to_skip=index, gaps_outside_hidden=list, has_hidden=bint, doubted=index, classed=list,
        class_values=list, upcoming=index, parent=index, to_come=index, gap=index, classes=str,
        style=Style, number=index, flags=index
    )
    cdef _walk(self, root, others, set hidden, index unentered)
    @cython.locals(node=index)
    cdef index _append(self, source, Style style, index parent, index gap) except? -1
    @cython.locals(
        flags=index, chars=index, digest=index, spaces=index, character=Py_UCS4, code=index, node=index,
        last=index, number=index, is_time=bint
    )
    cdef index _append_text(self, str data, index parent, index gap) except? -1
    @cython.locals(cells=cython.int[::1], node=index, flags=index, parent=index)
    cdef _add_up(self)
    @cython.locals(shape=Shape)
    cdef _grow_shape(self, index node, Shape inside, Shape bit)
    cpdef Style style(self, index node)
    cpdef Shape shape(self, index node)
    cpdef Shape shape_with_root(self, index node)
    cpdef bint has_content(self, index node) except -1
    @cython.locals(found=list, child=index)
    cpdef list children(self, index node)
    cpdef str tag(self, index node)
    cpdef element(self, index node)
    @cython.locals(parts=list, inner=index)
    cpdef str text(self, index node)
    @cython.locals(last=index)
    cpdef index first_text(self, index node) except? -1
    cpdef index bulk(self, index node) except? -1
    @cython.locals(inner=index)
    cpdef index gap_before(self, index node) except? -1
    @cython.locals(found=list)
    cpdef list parts(self, index node)
    cpdef str text_of(self, nodes)
    @cython.locals(nested=list, inside_until=index, record=tuple, tree=Tree, name=str, node=index)
    cpdef Tree set_apart(self, list records)
    cpdef list nodes_of(self, set elements)
    @cython.locals(found=list, node=index)
    cpdef list outermost(self, set elements)
    @cython.locals(found=list)
    cpdef list ancestors(self, index node)

cpdef zeros(index size)

cdef _doubled(values)

@cython.locals(text=str)
cdef str _tidied(str data, index length)
