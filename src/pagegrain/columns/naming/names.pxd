from pagegrain.columns.naming.profile cimport Profile
