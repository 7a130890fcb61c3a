cimport cython

from pagegrain.records.fields.forms cimport has_digit
from pagegrain.records.fields.places cimport Place
from pagegrain.tree.walk cimport Tree
from pagegrain.tree.urls cimport Resolver, background_address, image_address, link_address

ctypedef Py_ssize_t index

cdef index LISTED, CONTROL, IMAGE, _LONGEST_IDENTIFIER

@cython.locals(found=list, holds=index, node=index, has_identifier=bint, name=str)
cpdef list data_attributes(Tree tree, Place place, list nodes)

@cython.locals(address=str)
cpdef str attribute_value(element, str name, Resolver resolver)

cdef bint _adds_to(str value, str text) except -1
