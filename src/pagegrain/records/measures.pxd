cimport cython

from pagegrain.records.candidates cimport Candidate, own_sums
from pagegrain.records.shapes cimport consensus, overlap, record_shape
from pagegrain.records.signs cimport are_facets, are_properties, first_text, fragments, grouping, has_rows_of_notes, is_half, tininess
from pagegrain.records.siblings cimport take_turns
from pagegrain.records.surroundings cimport Surroundings
from pagegrain.records.extent cimport Tally
from pagegrain.tree.walk cimport Tree

ctypedef Py_ssize_t index

cdef index LONG_TEXT, BLOCK, CELL, DIGITS, EMPHASIS, FIELD, HEADING
cdef index HIDDEN, IMAGE, LINK, SAMPLE

@cython.locals(
    candidate=Candidate, sample=list, size=double, shapes=list, texts=list, digests=set, linked=index,
    pictured=index, headed=index, numbered=index, controlled=index, led=index, record=tuple, holds=index,
    count=index, digest=index, node=index, likeness=double, fields=index, first=index, around=bint,
    hidden=bint, in_main=bint, ancestor=index, chars=index, length=double, in_links=double, running=double,
    tag=str, is_flow=index
)
cpdef dict measure(Tree tree, Surroundings page, Tally tally, list rivals)

cdef double _after_article(Surroundings page, Tally tally) except? -1
