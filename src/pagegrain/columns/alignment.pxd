from pagegrain.columns.field cimport cue_in, key_of, number_values
from pagegrain.columns.place cimport Place
from pagegrain.columns.track cimport Layout, Track
from pagegrain.columns.value cimport Value
