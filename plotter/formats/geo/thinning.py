"""Thins a recorded track to a course that can be edited by hand."""

import numpy as np
import shapely

from plotter.engine.geodesy import Floats
from plotter.formats.geo.laying import Course

THINNED_POINTS = 1_000
_HALVINGS = 9


def _rows_kept(points: Floats, rows: Floats, tolerance: float) -> Floats:
    """The third coordinate carries each point's row through Douglas and Peucker's method."""
    line = shapely.linestrings(np.column_stack((points[rows], rows)))
    simple = shapely.simplify(line, tolerance, preserve_topology=False)
    return np.union1d(shapely.get_coordinates(simple, include_z=True)[:, 2].astype(int), (0, len(points) - 1))


def thinned(course: Course, most: int = THINNED_POINTS) -> tuple[Course, float]:
    """About `most` points at the most, and the furthest that any point left out lies from them in the plane.

    Named points stay, unless the recorder named them all.
    """
    points = course.points
    if len(points) <= most:
        return course, 0.0
    named = np.array(sorted(course.labels) if len(course.labels) <= most // 2 else [], dtype=int)
    every = np.arange(len(points))
    size = max(float(np.ptp(points, axis=0).max()), 1e-300)
    too_fine, tolerance = size * 1e-9, 2 * size
    best = np.array([0, len(points) - 1])
    for _ in range(_HALVINGS):
        middle = (too_fine * tolerance) ** 0.5
        rows = _rows_kept(points, every, middle)
        if len(rows) + len(named) <= most:
            tolerance, best = middle, rows
        else:
            too_fine = middle
    kept = np.union1d(best, named)
    labels = {new: course.labels[old] for new, old in enumerate(kept.tolist()) if old in course.labels}
    return Course(course.name, points[kept], labels), _furthest_stray(points, kept)


def _furthest_stray(points: Floats, kept: Floats) -> float:
    leg = np.minimum(np.searchsorted(kept, np.arange(len(points)), side="right"), len(kept) - 1)
    start, run = points[kept[leg - 1]], points[kept[leg]] - points[kept[leg - 1]]
    share = ((points - start) * run).sum(axis=1) / np.maximum((run * run).sum(axis=1), 1e-300)
    return float(np.hypot(*(start + run * share.clip(0, 1)[:, None] - points).T).max())
