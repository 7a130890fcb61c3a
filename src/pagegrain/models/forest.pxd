cimport cython

ctypedef Py_ssize_t index

cdef index MOST_LEAVES
cdef unsigned int _ALL
cdef int[::1] _LEAF_OF

@cython.final
cdef class Forest:
    cdef readonly index size
    cdef readonly list inputs
    cdef int[::1] _first_test, _tree, _first_leaf
    cdef unsigned int[::1] _staying
    cdef double[::1] _threshold, _leaf

    cdef scratch(self)
    @cython.locals(tree=index, number=index, test=index, value=double, first=cython.uint)
    cdef double add_to(self, double total, double[::1] inputs, unsigned int[::1] left, double floor) noexcept

@cython.locals(start=index, lower=cython.uint)
cdef _lay_out(tree, index number, list leaves, dict tests)
