cimport cython

from pagegrain.content.segments cimport Segments
from pagegrain.content.survey cimport Survey
from pagegrain.content.words cimport heading_level
from pagegrain.tree.walk cimport Tree

ctypedef Py_ssize_t index

cdef index CELL, _FURNITURE, _SENTENCE
cdef double _LEAST, _CONNECTING

@cython.locals(segment=index)
cpdef list choose(Survey survey, double[::1] chances)
cdef bint _is_furniture(Survey survey, index segment) except -1
cdef list _without_copies(Survey survey, double[::1] chances)
@cython.locals(expected=double, cutoff=double, right=double, chars=double, chance=double)
cdef double _cutoff(Survey survey, list chances) except -1
cdef _complete_tables(Survey survey, list kept)
