from pagegrain.columns.place cimport Place
from pagegrain.columns.value cimport Value
from pagegrain.values.forms cimport form_of, has_digit, has_words, pattern_of

cpdef str trimmed(str text)
