"""A table's values alone, for tests of cells that should hold whatever the columns are named."""


def cells(table):
    return [[row[column] for column in table.columns] for row in table.rows]
