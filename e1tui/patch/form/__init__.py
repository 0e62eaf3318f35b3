"""An entry's form and place, learnt from its neighbours.

`neighbours` finds a section's works, and `order` the spot among them. `recognition` cuts the
nearest into `parts`. `writing` puts the new work's facts into each, with their `spelling`, and
picks the draft that most agree on.
"""
