cimport cython

from pagegrain.tree.walk cimport Tree

ctypedef Py_ssize_t index

cdef index TEXT

@cython.locals(chars=index, node=index)
cpdef bint may_hold_more(document, Tree tree, records, double confidence) except -1

@cython.locals(node=index)
cdef list _probes(Tree tree, tuple record)
