"""Notes, read in three steps, which `read.py` runs:

1. formats: `formats/` turns a file's text into a flat run of nodes.
2. tree: `tree.py` gives each heading, bullet and label the nodes that belong to it.
3. items: `shapes.py` and `classify.py` say which nodes report a thing, `items.py` makes one item
   of each thing, and `facts.py` describes it. `accounts.py` says what no item has.

An item's `points.py` and `doubts.py` run only when someone reads its points or its doubts.
"""

from __future__ import annotations
