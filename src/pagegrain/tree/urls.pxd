cimport cython

ctypedef Py_ssize_t index

@cython.final
cdef class Resolver:
    cdef str _base, _origin, _folder, _encoding

    cpdef str absolute(self, str address)

@cython.locals(address=str)
cpdef str link_address(element)

@cython.locals(names=list, name=str, shown=str, choices=list)
cpdef str image_address(element)

@cython.locals(name=str, word=str)
cdef bint _is_placeholder(str address) except -1

cpdef str background_address(element)
