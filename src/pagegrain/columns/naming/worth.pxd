from pagegrain.columns.field cimport Field
from pagegrain.columns.naming.profile cimport Profile
from pagegrain.columns.place cimport Place
from pagegrain.columns.value cimport Value

cdef str _cell(Value value, Profile profile)
