"""Notes, read in six stages over frozen values. `read.py` runs them:

1. decode (`formats/`): a file's text becomes a flat run of nodes.
2. tree (`tree.py`): each heading, bullet and label takes the nodes that belong to it.
3. classify (`shapes.py`, `classify.py`): which nodes are items.
4. extract (`extract.py`): each of those becomes an `Item`.
5. merge (`merge.py`): the items about one thing become one.
6. account (`accounts.py`): what no item has, and whether the note may be misread.
"""
