cimport cython

from pagegrain.repeats.aligning cimport Aligner
from pagegrain.repeats.scoring cimport Tokens

ctypedef Py_ssize_t index

cdef double _TIE

@cython.final
cdef class Unit:
    cdef index start, stop
    cdef double score, share

@cython.final
cdef class Fit:
    cdef list pattern, runs
    cdef tuple best_unit
    cdef index anchor, start, stop, count
    cdef double weight, score, gained, possible

    cdef double quality(self) except? -1
    cdef bint is_exact(self) noexcept
    @cython.locals(count=index, start=index, stop=index, units=list)
    cdef index held(self, index low, index high) except -1

@cython.locals(tokens=Tokens, position=index, widest_gap=index, run=list, last=Unit, unit=Unit)
cdef _cut(Aligner aligner, Fit fit, index low, index high)

@cython.locals(
    tokens=Tokens, unit=Unit, period=index, stop=index, passed=index, position=index, column=index, place=index,
    model=index, score=double, held=double, in_run=bint,
)
cdef Unit _read_unit(Aligner aligner, index start, double pattern_weight)

@cython.locals(period=index, place=index, column=index, cost=double, opening=double, extra=double)
cdef double _absence(Aligner aligner, index first, index stop) noexcept

@cython.locals(tokens=Tokens, position=index)
cdef bint _trails(Aligner aligner, Unit previous, Unit unit) except -1

@cython.locals(last=index)
cdef _lengthen(Aligner aligner, Unit unit, index limit)

@cython.locals(
    first=index, stop=index, place=index, head=Unit, tail=Unit, best=Unit, unit=Unit, bounds=list,
    gained=double, mass=double, whole=double, score=double,
)
cdef _add_run(Tokens tokens, Fit fit, list units)
