from pagegrain.columns.place cimport Place
from pagegrain.tree.walk cimport Tree
from pagegrain.values.forms cimport has_digit
