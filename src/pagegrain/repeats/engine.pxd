cimport cython

from pagegrain.repeats.aligning cimport Aligner
from pagegrain.repeats.units cimport Fit
from pagegrain.repeats.paths cimport Matrix
from pagegrain.repeats.scoring cimport Tokens

ctypedef Py_ssize_t index

cdef int _ROUNDS, _VOTES
cdef double _SLACK

@cython.locals(size=index, start=index, weight=double, search=Search, runs=list)
cpdef list find_regions(list tokens, index kinds, object likeness=*, list weights=*, index max_unit=*)

@cython.locals(size=index, position=index, later=index, kind=index, other=index)
cdef bint _has_copy(list tokens, index max_unit) except -1

@cython.final
cdef class Search:
    cdef Tokens tokens
    cdef index max_unit
    cdef Aligner aligner

    @cython.locals(found=list, stretches=list, left_over=list, runs=list, low=index, high=index, fit=Fit, _=int)
    cdef list outer_runs(self, index size)
    @cython.locals(
        matrix=Matrix, claimed=bytearray, fits=list, units=list, path=tuple, fit=Fit,
        resume=index, start=index, stop=index, position=index,
    )
    cdef list fits(self, index low, index high)
    @cython.locals(fit=Fit, better=Fit, _=int)
    cdef Fit refined(self, list pattern, index anchor, index low, index high)
    @cython.locals(column=index)
    cdef bint are_same(self, list first, list second) except -1
    @cython.locals(start=index, stop=index, inner=Fit, other=Fit, shorter=Fit)
    cdef Fit shortest(self, Fit fit, index low, index high)

@cython.locals(lost=index, span=index, further=index)
cdef bint _does_as_well(Fit shorter, Fit longer) except -1

@cython.locals(taken=bytearray, spans=list, run=tuple, start=index, stop=index)
cdef _choose(list runs, index low, index high, list found, list left_over)
