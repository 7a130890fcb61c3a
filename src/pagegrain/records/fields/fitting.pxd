cimport cython

from pagegrain.records.fields.cleaning cimport Field, useful_fields
from pagegrain.records.fields.headings cimport find_headers, learn_heading
from pagegrain.records.fields.labels cimport attach_labels, learn_labels
from pagegrain.records.fields.outlining cimport learn_outline
from pagegrain.records.fields.places cimport Place
from pagegrain.records.fields.profile cimport Profile, Slot
from pagegrain.records.fields.reading cimport Piece, Reader
from pagegrain.records.fields.schema cimport Column, Schema, Sheet, without_header
from pagegrain.tree.grid cimport Grid
from pagegrain.tree.walk cimport Tree
from pagegrain.tree.urls cimport Resolver

ctypedef Py_ssize_t index

cdef double RARE
cdef index SAMPLE

@cython.locals(
    header_row=str, headers=dict, sample=list, outline=Place, reader=Reader, pieces=list, labels=frozenset,
    sheet=Sheet, profile=Profile, schema=Schema, fields=list
)
cpdef tuple fit(Tree tree, Grid grid, Resolver resolver, list records, str heading=*)

@cython.locals(by_shape=dict)
cdef list _sample(Tree tree, list records)

@cython.locals(texts=list, separator=str, counts=list, usual=index, piece=Piece)
cdef bint _learn_separator(list records) except -1

@cython.locals(
    by_slot=dict, number=index, pieces=list, slots=list, position=index, field=Field, piece=Piece,
    longest=index, earlier=index, other=Piece, is_inside=bint, fields=list
)
cdef list _fields(Tree tree, Sheet sheet, Profile profile, dict headers)

@cython.locals(by_column=dict, texts=list, field=Field, place=Place, column=index, rivals=list)
cdef _give_headers(list fields, dict headers)

@cython.locals(is_full=bint)
cpdef tuple _claim(Field field)

@cython.locals(columns=list, strays=list, field=Field, name=str, is_rare=bint, is_list=bint, column=Column)
cdef list _columns(Tree tree, list fields, str heading)
