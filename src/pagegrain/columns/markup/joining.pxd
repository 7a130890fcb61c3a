cimport cython

from pagegrain.columns.markup.census cimport Census, Neighbours, Occurrences
from pagegrain.columns.markup.seam_features cimport describe_detail, describe_pair
from pagegrain.columns.markup.seams cimport Seams
from pagegrain.columns.place cimport Place
from pagegrain.models.scorecard cimport Scorecard

ctypedef Py_ssize_t index

cdef index NEW_LINE
cdef double _SURE

@cython.locals(card=Scorecard, neighbours=Neighbours, seen=Occurrences, shared=index)
cpdef list judged_seams(Census census, judge)

@cython.locals(score=double, count=index, box=Place, place=Place)
cpdef dict judge_seams(Census census)

cpdef double _log_odds(Scorecard card) except? -1

cdef double _plain_verdict(Scorecard card) except? -1

@cython.locals(seams=Seams, neighbours=Neighbours, seen=Occurrences, votes=index, place=Place)
cpdef Seams summed_up(Census census, dict joins)
