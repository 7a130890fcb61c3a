cimport cython

ctypedef Py_ssize_t index

cdef index LARGEST_SHEET, MOST_SHEETS, MOST_CLASSES

@cython.locals(hidden=set, hiding=dict)
cpdef set hidden_elements(list roots, frozenset classes, bint rendered)

cdef bint _may_hide(str css) except -1

@cython.locals(squeezed=str)
cpdef bint hides(str declarations) except -1

@cython.locals(names=set, sheet=str)
cpdef frozenset hidden_classes(list style_elements)

@cython.locals(names=list, rule=str, selectors=str, declarations=str, selector=str)
cpdef list _hidden_by(str sheet)
