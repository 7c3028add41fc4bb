"""The edits to a notebook from which the damaged forms are made."""

import copy

from driving import code, position


def text(source, kind="markdown"):
    return {"cell_type": kind, "metadata": {}, "source": source}


def stripped(cell):
    return {key: value for key, value in cell.items() if key != "id"} | {"metadata": {}}


def each(notebook, change):
    return notebook | {"cells": [change(copy.deepcopy(cell)) for cell in notebook["cells"]]}


def cell_of(notebook, name, offset=0):
    return notebook["cells"][position(notebook, name) + offset]


def spliced(notebook, name, change, offset=0, count=1):
    """`change` gets `count` cells, from `offset` after the named one, and returns others."""
    at, cells = position(notebook, name) + offset, notebook["cells"]
    changed = change(*cells[at : at + count])
    return notebook | {"cells": [*cells[:at], *changed, *cells[at + count :]]}


def typed(notebook, name, source, offset=0):
    """`source` in place of a cell's, in which `{}` stands for what was there."""

    def change(cell):
        return [cell | {"source": source.replace("{}", cell["source"])}]

    return spliced(notebook, name, change, offset)


def turned(notebook, name, kind):
    return spliced(notebook, name, lambda cell: [cell | {"cell_type": kind}])


def appended(notebook, *cells):
    added = [code(cell) if isinstance(cell, str) else cell for cell in cells]
    return notebook | {"cells": [*notebook["cells"], *added]}


def merged(*cells):
    return [cells[0] | {"source": "\n\n".join(cell["source"] for cell in cells)}]
