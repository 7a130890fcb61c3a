cimport cython

ctypedef Py_ssize_t index

@cython.final
cdef class Model:
    cdef readonly list outputs
    cdef list _bias
    cdef dict _weighted, _inputs
    cdef int[::1] _starts, _weight_output, _tree_output, _root, _input, _higher
    cdef double[::1] _weight, _number
    cdef object _blank

    cdef index _lay_out(self, tree, list nodes) except -1
    @cython.locals(
        scratch=cython.double[::1], first_sum=index, has_weights=bint, amount=double, number=index,
        entry=index, output=index, tree=index, node=index
    )
    cpdef list scores(self, dict features)
    cpdef double score(self, dict features) except? -1
    cpdef double chance(self, dict features) except? -1
    @cython.locals(scores=list, odds=list, highest=double, total=double, score=double, output=index)
    cpdef dict chances(self, dict features)

cpdef Model model(str name)
