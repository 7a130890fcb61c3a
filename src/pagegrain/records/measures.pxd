cimport cython

from pagegrain.records.candidates cimport Candidate, own_sums
from pagegrain.records.extent cimport Extent
from pagegrain.records.shapes cimport consensus, overlap, record_shape
from pagegrain.records.siblings cimport take_turns
from pagegrain.tree.walk cimport Tree, zeros

ctypedef Py_ssize_t index

cdef index BLOCK, CELL, COLON, CONTROL, DATED, DIGITS, EMPHASIS, FIELD, HEADING, HIDDEN, IMAGE, LINK, MONEY
cdef index QUESTION, TEXT, WORDS, _MOST_NODES, _SLOTS

cpdef measure(Tree tree, Extent extent, dict features)

@cython.locals(
    texts=list, record=tuple, count=index, node=index, last=index, chars=index, fields=index, in_links=double
)
cdef _sizes(Tree tree, Extent extent, dict features)

@cython.locals(
    candidate=Candidate, shapes=list, likeness=double, record=tuple, node=index, tag=str, mode=str,
    boxed=index, parent=index
)
cdef _markup(Tree tree, Extent extent, dict features)

@cython.locals(
    linked=index, pictured=index, headed=index, numbered=index, priced=index, dated=index, buttoned=index,
    fielded=index, led=index, asked=index, named=index, counted=index, digests=set, starts=set, record=tuple,
    holds=index, digest=index, texts=index, node=index, first=index, holder=index, size=double
)
cdef _contents(Tree tree, Extent extent, dict features)

@cython.locals(
    seen_in=cython.int[::1], texts=index, shared=index, doubled=index, numbers=index, headings=index,
    links=index, prices=index, paragraphs=index, items=index, number=index, record=tuple, node=index,
    stop=index, flags=index, slot=index, size=double
)
cdef _texts(Tree tree, Extent extent, dict features)

@cython.locals(addresses=list, record=tuple, node=index, address=str)
cdef _links(Tree tree, Extent extent, dict features)

@cython.locals(before=index)
cdef bint _follows_a_part(Tree tree, index start, index part) except -1

@cython.locals(texts=list, links=list, record=tuple, start=index, longest=index, most=index, node=index)
cdef double _copies(Tree tree, list records) except? -1

@cython.locals(firsts=dict, copies=index, number=index, first=index)
cdef double _seen_again(Tree tree, list records, list marks) except? -1
