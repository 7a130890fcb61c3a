cimport cython

from pagegrain.columns.markup.census cimport Census, Neighbours, Occurrences, Tally, Texts, variety_of
from pagegrain.columns.place cimport Place
from pagegrain.models.scorecard cimport Scorecard
from pagegrain.values.forms cimport has_digit, is_currency

ctypedef Py_ssize_t index

cdef index BLOCK, CONTROL, EMPHASIS, HEADING, HIGHLIGHT, LINK, NAMED_LABEL, NUMBER, PRICE, _SENTENCE
cdef dict _MEANING_GROUPS
cdef list _LEFT_KINDS, _RIGHT_KINDS

@cython.locals(
    left=Place, right=Place, box=Place, neighbours=Neighbours, left_texts=Texts, right_texts=Texts, own=Texts,
    around=double
)
cpdef describe_pair(Census census, tuple pair, Scorecard card)

@cython.locals(
    gap=index, mark=str, left_kind=index, right_kind=index, position=index, line=index, left=str, right=str
)
cpdef describe_detail(Census census, Neighbours neighbours, tuple detail, Occurrences seen, Scorecard card)

@cython.locals(chars=index, text=str)
cdef index _chars(list texts) except -1

@cython.locals(character=Py_UCS4)
cdef bint _has_any(str mark, str characters) except -1

cdef bint _is_unit(str left, index left_kind, str right, index right_kind) except -1

cdef bint _make_a_date(str left, str right) except -1

@cython.locals(text=str)
cdef double _echo(Place place, list texts) except? -1

cdef Place _child_towards(Place box, Place place)

cdef Place _root(Place place)

@cython.locals(most=double, place=Place, tally=Tally)
cdef double _most_ragged(dict boxes, Place box) except? -1

cdef index _meaning(Place place) except -1

@cython.locals(place=Place, meaning=index)
cdef index _meaning_above(Place box) except -1
