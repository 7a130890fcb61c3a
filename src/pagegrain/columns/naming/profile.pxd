from pagegrain.columns.field cimport Field
from pagegrain.columns.place cimport Place
from pagegrain.columns.value cimport Value
from pagegrain.values.forms cimport first_words, has_digit, pattern_of, rough_amount

cdef Py_ssize_t CONTROL, EMPHASIS, HEADING, LINK, LINE, NUMBER, PRICE, PROSE, SHORT, SHORT_WITH_DIGITS
cdef list _FORM_FEATURES
cdef dict _TOPIC_FEATURES, _WORDING

cdef class Profile:
    cdef public Field field
    cdef public Place place
    cdef public double fill, length
    cdef public Py_ssize_t distinct, form
    cdef public bint is_constant, is_list
    cdef public list sample
    cdef public tuple told
    cdef public str kind, key, own_name, hint, name
    cdef public Profile caption, link
    cdef public dict features, chances
