from pagegrain.columns.markup.fragments cimport Reader
from pagegrain.columns.markup.labels cimport Labels
from pagegrain.columns.markup.merging cimport merged
from pagegrain.columns.markup.seams cimport Seams
from pagegrain.columns.markup.splits cimport split_values
from pagegrain.columns.place cimport Place
from pagegrain.columns.value cimport Value
from pagegrain.tree.walk cimport Tree
