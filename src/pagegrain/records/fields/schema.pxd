cimport cython

from pagegrain.records.fields.cleaning cimport Field
from pagegrain.records.fields.headings cimport find_headers, group_headings
from pagegrain.records.fields.labels cimport attach_labels
from pagegrain.records.fields.places cimport Place
from pagegrain.records.fields.profile cimport Profile, Slot
from pagegrain.records.fields.reading cimport Piece, Reader
from pagegrain.tree.grid cimport Grid
from pagegrain.tree.walk cimport Tree
from pagegrain.tree.urls cimport Resolver

ctypedef Py_ssize_t index

@cython.final
cdef class Column:
    cdef public str name
    cdef public list slots
    cdef public bint is_list

@cython.final
cdef class Sheet:
    cdef public list records, pieces, slots, rows, fields
    cdef public index unplaced, learned_from

@cython.final
cdef class Schema:
    cdef public Place outline
    cdef public frozenset labels
    cdef public Profile profile
    cdef public list columns
    cdef public str heading, header_row
    cdef public dict headers

    @cython.locals(reader=Reader, sheet=Sheet)
    cpdef Sheet read(self, Tree tree, Grid grid, Resolver resolver, list records, bint columns_only=*)
    @cython.locals(taken=set, most=index, column=Column, slot=Slot, unwanted=set, place=Place)
    cdef set _unwanted(self)
    cpdef dict headers_above(self, Tree tree, Grid grid, list records)
    @cython.locals(
        column_of=dict, empty=dict, number=index, row=dict, pieces=list, slots=list, position=index,
        column=Column, heading=str
    )
    cpdef fill(self, Tree tree, Sheet sheet)

cpdef list without_header(Tree tree, list records, str header)

@cython.locals(items=list, text=str)
cdef _put(dict row, Column column, Piece piece)
