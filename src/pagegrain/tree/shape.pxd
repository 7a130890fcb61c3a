cimport cython

ctypedef Py_ssize_t index
ctypedef unsigned long long word_type

@cython.final
cdef class Shape:
    cdef word_type words[8]
    cdef readonly index size

    @cython.locals(count=index, number=index, word=word_type)
    cpdef index common(self, Shape other) noexcept
    @cython.locals(missing=word_type, number=index)
    cpdef bint covers(self, Shape other) noexcept
    @cython.locals(union=Shape)
    cpdef Shape plus(self, Shape other)
    @cython.locals(shape=Shape, number=index)
    cpdef Shape copy(self)
    @cython.locals(number=index, word=word_type)
    cpdef void take_in(self, Shape other) noexcept
    cpdef bint equals(self, Shape other) noexcept
    @cython.locals(digest=word_type, number=index)
    cdef index _digest(self) noexcept

cdef Shape _FULL
cdef list _ONE_BIT

@cython.locals(shape=Shape, bit=object)
cpdef Shape shape_of(bits)

cpdef Shape shape_bit(str feature)

cpdef double overlap(Shape shape, Shape other) except? -1

@cython.locals(
    sample=list, first=Shape, same=index, shape=Shape, needed=index, usual=Shape, number=index, count=index,
    reached=cython.ulonglong[8]
)
cpdef Shape consensus(list shapes)
