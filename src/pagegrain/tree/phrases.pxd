cimport cython

from pagegrain.tree.walk cimport Tree

cdef Py_ssize_t _SHORTEST, _LONGEST

@cython.locals(node=Py_ssize_t, text=str)
cpdef bint mark_phrases(Tree tree) except -1
