cimport cython

from pagegrain.content.nesting cimport Nesting
from pagegrain.content.segments cimport Segments
from pagegrain.content.survey cimport Survey
from pagegrain.content.totals cimport share
from pagegrain.content.words cimport heading_level
from pagegrain.models.batches cimport Batch

ctypedef Py_ssize_t index

cdef list _LANDMARKS

cpdef Batch describe(Survey survey)
@cython.locals(text=str, last=Py_UCS4)
cdef _put_text(Batch batch, Survey survey, index segment)
cdef _put_markup(Batch batch, Survey survey, index segment)
cdef _put_place(Batch batch, Survey survey, index segment)
cdef _put_likes(Batch batch, Survey survey, index segment)
cdef _put_stretch(Batch batch, Survey survey, str subject, index start, index stop)
cdef _put_element(Batch batch, Survey survey, str subject, index node)
cdef _put_page(Batch batch, Survey survey)
