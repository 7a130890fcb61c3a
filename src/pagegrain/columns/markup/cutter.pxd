from pagegrain.columns.field cimport number_values
from pagegrain.columns.markup.fragments cimport Fragment, Reader
from pagegrain.columns.markup.seams cimport Seams
from pagegrain.columns.markup.splits cimport trimmed
from pagegrain.columns.place cimport Place
from pagegrain.columns.value cimport Value
from pagegrain.tree.walk cimport Tree

cdef str _completed(str before, str text, str after)
