cimport cython

from pagegrain.records.lists.candidates cimport Candidate, own_sums, take_turns
from pagegrain.records.lists.shapes cimport consensus, overlap, record_shape
from pagegrain.records.page.tree cimport Tree, zeros

ctypedef Py_ssize_t index

cdef index BLOCK, CELL, DIGITS, EMPHASIS, FIELD, HEADING, HIDDEN
cdef index IMAGE, LINK, TEXT, SAMPLE, AMPLE_AREA, LONG_TEXT

@cython.final
@cython.no_gc
cdef class Tally:
    cdef public Candidate candidate
    cdef public index count, chars, link_chars, texts, largest, start, stop
    cdef public index depth
    cdef public bint is_thread
    cdef public double sameness, promise

    @cython.locals(record=tuple, chars=index, node=index, in_links=double)
    cdef _add_up(self, Tree tree, Candidate candidate)
    cpdef look_closer(self, Tree tree)
    cpdef bint overlaps(self, Tally other) except -1
    cpdef bint is_much_like(self, Tally other) except -1

@cython.locals(total=double, compared=index, number=index, node=index, previous=index)
cdef double _sameness(Tree tree, list records) except? -1

@cython.final
cdef class Surroundings:
    cdef Tree _tree
    cdef dict _around
    cdef int[::1] _prose_before
    cdef public index title, content_chars
    cdef public list pagers
    cdef public bint is_of_one_item

    @cython.locals(around_until=index, prose=index, hidden_until=index, node=index, flags=index, parent=index)
    cdef _scan(self, Tree tree)
    @cython.locals(tree=Tree, chars=index)
    cpdef index chars_between(self, index start, index stop) except? -1
    cpdef index prose_before(self, index node) except? -1
    cpdef index prose_outside(self, index start, index stop) except? -1
    @cython.locals(tree=Tree, names=str)
    cpdef bint is_around(self, index node) except -1

@cython.locals(earlier=index)
cdef bint _is_pager(Tree tree, index node) except -1

@cython.locals(
    candidate=Candidate, sample=list, size=double, shapes=list, texts=list, digests=set, linked=index,
    pictured=index, headed=index, numbered=index, controlled=index, led=index, record=tuple, holds=index,
    count=index, digest=index, node=index, likeness=double, fields=index, first=index, around=bint,
    hidden=bint, in_main=bint, ancestor=index, chars=index, length=double, in_links=double, running=double,
    tag=str, is_flow=index
)
cpdef dict measure(Tree tree, Surroundings page, Tally tally, list rivals)

@cython.locals(other=Tally)
cdef bint _is_second(Tree tree, Tally tally, list rivals) except -1

@cython.locals(other=Tally, is_same_run=bint)
cdef bint _is_half(Tally tally, list rivals) except -1

@cython.locals(record=tuple)
cdef bint _has_rows_of_notes(Tree tree, list sample) except -1

@cython.locals(records=list, record=tuple, node=index, is_name=bint)
cdef bint _are_properties(Tree tree, Tally tally) except -1

@cython.locals(record=tuple, node=index)
cdef bint _are_facets(Tree tree, list sample) except -1

@cython.locals(last=index)
cdef index _first_text(Tree tree, index node) except? -1

cdef double _after_article(Surroundings page, Tally tally) except? -1

@cython.locals(parents=index)
cdef double _fragments(Tally tally) except? -1

@cython.locals(most=double, other=Tally, sizes=double)
cdef double _partial(Tally tally, list rivals) except? -1

@cython.locals(area=double, record=tuple, node=index, box=list, ancestor=index)
cdef double _tininess(Tree tree, list sample) except? -1

@cython.locals(most=double, inner=Tally, is_rich=bint)
cdef double _grouping(Tree tree, Tally outer, list rivals) except? -1

@cython.locals(starts=list, record=tuple, changes=index, number=index)
cdef bint _are_labelled(Tree tree, list records) except -1
