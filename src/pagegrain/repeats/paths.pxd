cimport cython

from pagegrain.repeats.scoring cimport Tokens

ctypedef Py_ssize_t index

cdef int _REACH, _ROOT, _DIAGONAL

@cython.final
cdef class Matrix:
    cdef Tokens tokens
    cdef index start, stop, band, width, capacity, spare
    cdef bint complete
    cdef readonly list paths
    cdef readonly dict cells
    cdef double[::1] scores, peaks, pairs
    cdef int[::1] trees, corners, unused, alive, open_until
    cdef bytearray steps

    @cython.locals(rows=index, trees=index, numbers=double[::1], indexes=int[::1])
    cdef allocate(self)
    @cython.locals(row=index)
    cdef fill_rows(self)
    cdef index line(self, index row) noexcept
    @cython.locals(
        tokens=Tokens, here=index, above=index, last=index, tallest=index,
        first_step=index, offset=index, column=index, place=index, open_until=int,
        source=index, other=index, length=index, step=cython.uchar, tree=int,
        pair=double, best=double, score=double,
    )
    cdef fill(self, index row)
    @cython.locals(tree=int)
    cdef int plant(self, index row, index column) noexcept
    @cython.locals(
        cell=index, tree=index, score=double, row=int, column=int, last_row=int, last_column=int,
        sides_touch=bint,
    )
    cdef retire(self, bint finished)
    @cython.locals(
        first=index, row=index, column=index, rows=index, step=int, _=int,
        partners=int[::1], ahead=double[::1], gained=double, pair=double, slices=list,
    )
    cdef list follow(self, tuple path, bytearray claimed)
