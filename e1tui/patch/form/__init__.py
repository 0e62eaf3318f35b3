"""An entry's form and place, learnt from its neighbours.

`neighbours` finds a section's works, and `order` the spot among them. `claims` and `recognition`
cut the nearest into `parts`, and `lessons` gathers those as examples. `filling` puts the new
work's facts into each, with their `spelling`, and `voting` picks the draft that most agree on.
"""
