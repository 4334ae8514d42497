"""Finding a course. Start from `choices`.

`fairway` is where the party can go, `rates` and `legs` what any straight leg costs there, `network` and
`hex_network` make a graph over it for SciPy, `search` widens the area until it holds the best way, and
`polish` turns that path into a few waypoints.
"""
