from pagegrain.columns.place cimport Place
