"""Sets of hexes as outlines."""

from collections.abc import Collection

import numpy as np
from numpy.typing import ArrayLike

from plotter.engine.geodesy import Floats, as_points
from plotter.engine.hexes import NEIGHBOURS, axial_to_plane
from plotter.model.hexgrid import Hex, HexGrid

# In thirds of an axial step. The edge from corner i - 1 to corner i faces neighbour i.
CORNER_THIRDS = np.array(((1, 1), (-1, 2), (-2, 1), (-1, -1), (1, -2), (2, -1)))


def plane_points(grid: HexGrid, axial: ArrayLike) -> Floats:
    a, b, c, d, e, f = axial_to_plane(grid)
    q, r = as_points(axial).T
    return np.column_stack((a * q + b * r + c, d * q + e * r + f))


def outline_rings(grid: HexGrid, cells: Collection[Hex]) -> list[Floats]:
    """The rings round these hexes and round the holes among them. No two rings touch."""
    axial = np.array(list(cells), dtype=np.int64).reshape(-1, 2)
    weights = np.array((1 << 31, 1))
    keys = np.sort(axial @ weights)
    following: dict[Hex, Hex] = {}
    for side, step in enumerate(NEIGHBOURS):
        wanted = (axial + step) @ weights
        exposed = 3 * axial[keys[np.searchsorted(keys, wanted) % max(len(keys), 1)] != wanted]
        starts, ends = ((exposed + CORNER_THIRDS[each]).tolist() for each in (side - 1, side))
        following.update(((q0, r0), (q1, r1)) for (q0, r0), (q1, r1) in zip(starts, ends, strict=True))
    rings = []
    while following:
        ring = list(following.popitem())
        while (corner := following.pop(ring[-1])) != ring[0]:
            ring.append(corner)
        rings.append(plane_points(grid, np.array(ring) / 3))
    return rings
