from pagegrain.columns.field cimport Field
from pagegrain.columns.value cimport Value
