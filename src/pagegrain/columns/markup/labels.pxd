from pagegrain.columns.place cimport Place
from pagegrain.columns.value cimport Value
from pagegrain.tree.walk cimport Tree
from pagegrain.values.forms cimport has_digit, has_words

cdef str before_colon(Value value)
