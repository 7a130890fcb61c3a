cimport cython

from pagegrain.models.arithmetic cimport log, log1p, sqrt
from pagegrain.models.scorecard cimport Scorecard
from pagegrain.records.candidates cimport Candidate, own_sums
from pagegrain.records.extent cimport Extent
from pagegrain.records.shapes cimport record_shape
from pagegrain.tree.shape cimport Shape, consensus, overlap
from pagegrain.records.siblings cimport take_turns
from pagegrain.tree.styles cimport Style
from pagegrain.tree.walk cimport Tree
from pagegrain.values.forms cimport has_digit

ctypedef Py_ssize_t index

cdef index BLOCK, CELL, COLON, CONTROL, DATED, DIGITS, EMPHASIS, FIELD, HEADING, HIDDEN, IMAGE, LINK, MONEY
cdef index QUESTION, TEXT, WORDS, _MOST_NODES

cpdef measure(Tree tree, Extent extent, Scorecard card)

@cython.locals(
    texts=list, record=tuple, count=index, node=index, last=index, chars=index, fields=index, in_links=double
)
cdef _sizes(Tree tree, Extent extent, Scorecard card)

@cython.locals(
    candidate=Candidate, shapes=list, likeness=double, record=tuple, node=index, tag=str, mode=str,
    boxed=index, parent=index
)
cdef _markup(Tree tree, Extent extent, Scorecard card)

@cython.locals(
    linked=index, pictured=index, headed=index, numbered=index, priced=index, dated=index, buttoned=index,
    fielded=index, led=index, asked=index, named=index, counted=index, digests=set, starts=set, record=tuple,
    holds=index, digest=index, texts=index, node=index, first=index, holder=index, size=double
)
cdef _contents(Tree tree, Extent extent, Scorecard card)

@cython.locals(
    seen_in=cython.char[2039], start=index, texts=index, shared=index, doubled=index, numbers=index, headings=index,
    links=index, prices=index, paragraphs=index, items=index, number=index, record=tuple, node=index,
    stop=index, flags=index, slot=index, size=double
)
cdef _texts(Tree tree, Extent extent, Scorecard card)

@cython.locals(addresses=list, record=tuple, start=index, node=index, address=str)
cdef _links(Tree tree, Extent extent, Scorecard card)

@cython.locals(before=index)
cdef bint _follows_a_part(Tree tree, index start, index part) except -1

@cython.locals(texts=list, links=list, record=tuple, start=index, longest=index, most=index, node=index)
cdef double _copies(Tree tree, list records) except? -1

@cython.locals(firsts=dict, copies=index, number=index, first=index)
cdef double _seen_again(Tree tree, list records, list marks) except? -1
