cimport cython

from pagegrain.columns.field cimport number_values
from pagegrain.columns.place cimport Place
from pagegrain.columns.value cimport Value, new_value
from pagegrain.models.scorecard cimport Scorecard
from pagegrain.values.forms cimport form_of, has_digit, has_words, pattern_of, position_of

ctypedef Py_ssize_t index

cdef index HEADING, LINK, NUMBER, PRICE, PROSE, _SAMPLE

@cython.locals(spots=dict, values=list, value=Value, found=list)
cpdef dict spots_of(list records)

@cython.locals(parts=list, value=Value, own=list)
cpdef list split_values(list values, dict splits)

@cython.locals(cuts=list, start=index, separator=str, which=str)
cpdef list cuts_in(str text, list splits)

@cython.locals(done=index, start=index, stop=index, part=str, own=Value, texts=list)
cpdef list parts_of(Value value, list splits)

@cython.locals(kept=str)
cpdef str trimmed(str text)

@cython.locals(texts=list, first=Value, place=Place, separator=str, text=str, counts=list, having=index)
cpdef list judged_splits(list values, index records, index spots, Scorecard card, judge)

@cython.locals(value=Value)
cdef list _sample(list values)

@cython.locals(mark=str)
cdef list _marks_in(str text)

@cython.locals(word=str, text=str)
cdef list _recurring_words(list texts)

@cython.locals(
    lefts=Parts, rights=Parts, same_pattern=index, lower_case=index, labelled=index, years=index, text=str,
    cuts=list, right=str, colon=index, size=double
)
cdef _describe_parts(list texts, tuple split, Scorecard card)

@cython.final
cdef class Parts:
    cdef index count, chars, with_digits, numbers, prices, prose
    cdef set texts, patterns

    @cython.locals(form=index, pattern=str)
    cdef str add(self, str text)
