from pagegrain.columns.field cimport Field
from pagegrain.columns.naming.profile cimport Profile
