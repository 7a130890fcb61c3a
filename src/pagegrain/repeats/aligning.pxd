cimport cython

from pagegrain.repeats.scoring cimport Tokens

ctypedef Py_ssize_t index

cdef double _NEVER, _TIE
cdef int _LACKING, _EXTRA, _STILL_LACKING, _STILL_EXTRA, _PATIENCE, _VOTERS, _SLOTS

@cython.final
cdef class Aligner:
    cdef Tokens tokens
    cdef index period, start, stop, cut
    cdef double end_score
    cdef double[::1] previous, current, extra, lacking, weights, openings, end_scores
    cdef int[::1] pattern, end_rows, columns

    @cython.locals(numbers=double[::1], indexes=int[::1])
    cdef allocate(self, index longest)
    @cython.locals(
        period=index, column=index, cut=index, head=index, tail=index, before=index, after=index, lacks=index,
        rank=index, best_rank=index, best_head=index, best_tail=index, best=double, score=double,
    )
    cdef align(self, list pattern, index anchor, index low, index high)
    @cython.locals(
        period=index, column=index, row=index, record_row=index, position=index, steps=bytearray,
        model=index, in_run=bint, weight=double, absent=double, toll=double, record=double, best=double,
    )
    cdef bytearray extend(self, index side, index first, index direction, index limit)
    @cython.locals(
        period=index, column=index, before=index, step=cython.uchar,
        weight=double, opening=double, best=double, pair=double, score=double, opened=double, continued=double,
    )
    cdef double advance(self, index side, index position, bint in_run, index row, bytearray steps) except? -1
    @cython.locals(best=index, column=index, _=index, absent=double)
    cdef index best_end(self, index side, index cut) noexcept
    @cython.locals(period=index, before=index, position=index, state=int, step=int, goes_on=int)
    cdef trace(self, bytearray steps, index first, index direction, index rows, index column)
    @cython.locals(position=index)
    cdef index lap_start(self, index near) noexcept
    @cython.locals(
        period=index, first=index, last=index, passed=index, extras=index, position=index, column=index,
        slot=index, laps=index, is_extra=index, ballots=list, ballot=list, pattern=list,
    )
    cdef list consensus(self)
    @cython.locals(best=index, candidate=index, other=index, total=double, best_total=double)
    cdef index most_typical(self, list positions) except -1
