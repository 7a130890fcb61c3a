cimport cython

from pagegrain.columns.place cimport Place
from pagegrain.tree.walk cimport Tree
from pagegrain.values.forms cimport has_digit, single_spaced
from pagegrain.tree.urls cimport Resolver, image_address, link_address

@cython.locals(names=list, name=str, node=Py_ssize_t)
cpdef learn_attributes(Tree tree, Place place, list nodes)

@cython.locals(address=str)
cpdef str attribute_value(element, str name, Resolver resolver)

@cython.locals(text=str)
cdef bint _adds_to(str value, Tree tree, Py_ssize_t node) except -1
