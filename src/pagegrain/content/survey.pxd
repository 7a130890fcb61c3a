cimport cython

from pagegrain.content.nesting cimport Nesting
from pagegrain.content.segments cimport Segments
from pagegrain.content.totals cimport Totals, share
from pagegrain.content.words cimport Words, heading_level
from pagegrain.models.batches cimport score_words, word_weights
from pagegrain.models.model cimport Model, model
from pagegrain.tree.walk cimport Tree, zeros

ctypedef Py_ssize_t index

cdef index CONTROL, DATED, FIELD, IMAGE, TEXT, _SENTENCE
cdef double _WRAPPER

@cython.final
cdef class Survey:
    cdef readonly Segments segments
    cdef readonly Nesting nesting
    cdef readonly Words words
    cdef readonly dict kinds
    cdef readonly index title, densest
    cdef Totals chars, linked, prose, digits, capitals, stops, prices, headings, wording, repeated, shown
    cdef Totals topical, dated, in_main, in_article
    cdef double[::1] text_score, heading_score, name_score
    cdef int[::1] original, copies, images, controls, region, group, group_size, with_title, with_densest
    cdef double[::1] worst_name, best_name, near_names, all_names, like_title, like_description
    cdef double[::1] group_chars, group_linked, group_repeated, group_wording

    cdef _score_words(self)
    @cython.locals(
        firsts=dict, hidden=index, main=index, article=index, text=str, digits=index, capitals=index, stops=index,
        currencies=index, character=Py_UCS4
    )
    cdef _count_texts(self)
    cdef _count_things(self)
    cdef _inherit_names(self)
    @cython.locals(firsts=dict, first=index)
    cdef _group(self)
    @cython.locals(title=set, description=set, words=set)
    cdef _find_title(self)
    @cython.locals(prose=cython.double[::1], best=index, box=index)
    cdef index _densest(self) except -1
    @cython.locals(found=cython.int[::1])
    cdef _meetings(self, index target)

@cython.locals(count=index)
cdef index _common(set words, set others) except -1
