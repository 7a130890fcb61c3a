cimport cython

from pagegrain.models.arithmetic cimport exp
from pagegrain.models.scorecard cimport Scorecard
from pagegrain.records.candidates cimport Candidate
from pagegrain.records.extent cimport Extent
from pagegrain.records.measures cimport measure
from pagegrain.records.rivalry cimport compare
from pagegrain.records.surroundings cimport Surroundings
from pagegrain.tree.walk cimport Tree

ctypedef Py_ssize_t index

cdef double TINY

@cython.final
cdef class Rivals:
    cdef Tree tree
    cdef Surroundings page
    cdef readonly list extents
    cdef Scorecard _card
    cdef index _shared

    cdef Scorecard _described(self, Extent extent)
    cpdef dict features(self, Extent extent)
    cdef double score(self, Extent extent) except? -1

@cython.final
cdef class Ranked:
    cdef readonly Extent extent
    cdef readonly Candidate candidate
    cdef readonly double score, confidence
    cdef Rivals _rivals
    cdef dict _features

@cython.locals(rivals=Rivals, ranked=list, total=double, odds=double, one=Ranked, other=Ranked)
cpdef list rank(Tree tree, Surroundings page, list candidates)

cdef double _odds(Ranked ranked) noexcept
