"""The hex grid. Only what is on show is worked out, so the grid's size costs nothing."""

import math
from collections.abc import Collection
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPainterPath

from plotter.engine.hex_areas import CORNER_THIRDS, outline_rings, plane_points
from plotter.engine.hexes import axial_of, hex_number
from plotter.model.chart import Bounds
from plotter.model.hexgrid import Hex, HexGrid
from plotter.render import palette
from plotter.render.canvas import Canvas, pen, polygon_of
from plotter.render.labels import Labels
from plotter.render.lettering import Style, font_of

# Smaller hexes than these would be a grey haze, and their numbers unreadable.
_LEAST_LINES_PX = 9
_LEAST_NUMBERS_PX = 42
_SHADE = 0.19


def hexes_path(grid: HexGrid, cells: Collection[Hex]) -> QPainterPath:
    """Their area, in the plane."""
    path = QPainterPath()
    for ring in outline_rings(grid, cells):
        path.addPolygon(polygon_of(ring))
        path.closeSubpath()
    return path


@lru_cache(maxsize=4)
def _known_path(grid: HexGrid, cells: frozenset[Hex]) -> QPainterPath:
    return hexes_path(grid, cells)


def discovered_path(canvas: Canvas, grid: HexGrid, discovered: frozenset[Hex]) -> QPainterPath:
    """In pixels."""
    bare = HexGrid(grid.origin, grid.spacing, grid.pointy, grid.rotation_deg)
    return canvas.viewport.transform.map(_known_path(bare, discovered))


def _cells_in(grid: HexGrid, frame: Bounds) -> NDArray[np.int64]:
    left, top, right, bottom = np.add(frame, np.array((-1, -1, 1, 1)) * grid.spacing).tolist()
    qs, rs = zip(*(axial_of(grid, (x, y)) for x in (left, right) for y in (top, bottom)), strict=True)
    spans = (np.arange(math.floor(min(each)), math.ceil(max(each)) + 1) for each in (qs, rs))
    cells = np.stack(np.meshgrid(*spans), axis=-1).reshape(-1, 2)
    x, y = plane_points(grid, cells).T
    return cells[(x >= left) & (x <= right) & (y >= top) & (y <= bottom)]


def _area(canvas: Canvas, frame: Bounds) -> QRectF:
    return QRectF(canvas.viewport.to_screen(frame[:2]), canvas.viewport.to_screen(frame[2:]))


def number_hexes(canvas: Canvas, grid: HexGrid, frame: Bounds, labels: Labels) -> None:
    """Along the top of each hex, unless a label or the course is there."""
    spacing_px = grid.spacing * canvas.viewport.scale
    if not grid.numbered or spacing_px < _LEAST_NUMBERS_PX:
        return
    cells = _cells_in(grid, frame)
    canvas.painter.save()
    canvas.painter.setClipRect(_area(canvas, frame))
    pixels = round(min(12, 5.5 + spacing_px / 22))
    canvas.painter.setFont(font_of(Style(pixels)))
    canvas.painter.setPen(palette.faded(palette.INK, 0.45))
    centres = canvas.pixels(plane_points(grid, cells)).tolist()
    for (q, r), (x, y) in zip(cells.tolist(), centres, strict=True):
        number = hex_number(grid, (q, r))
        half, top = 0.275 * pixels * len(number), y - (0.42 if grid.pointy else 0.47) * spacing_px
        if labels.is_free((x - half, top + 2, x + half, top + pixels)):
            canvas.painter.drawText(QPointF(x - half, top + pixels), number)
    canvas.painter.restore()


def paint_hexes(canvas: Canvas, grid: HexGrid, discovered: frozenset[Hex], frame: Bounds) -> None:
    """Within `frame`. Hexes are shaded unless they are `discovered`."""
    painter, viewport = canvas.painter, canvas.viewport
    area = _area(canvas, frame)
    painter.save()
    painter.setClipRect(area)
    known = discovered_path(canvas, grid, discovered)
    unknown = QPainterPath(known)
    unknown.addRect(area.adjusted(-2, -2, 2, 2))
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.fillPath(unknown, palette.faded(palette.UNDISCOVERED, _SHADE))
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, canvas.smooth)
    width = 1.6 if canvas.smooth and known.elementCount() < 2000 else 0
    painter.strokePath(known, pen(palette.faded(QColor(palette.UNDISCOVERED), 0.6), width))
    spacing_px = grid.spacing * viewport.scale
    if spacing_px >= _LEAST_LINES_PX:
        cells = _cells_in(grid, frame)
        corners = plane_points(grid, CORNER_THIRDS[:4] / 3) - grid.origin
        edges = np.hstack((corners[:-1], corners[1:])) * viewport.scale  # neighbours draw the other three
        lines = np.tile(canvas.pixels(plane_points(grid, cells)), 2)[:, None] + edges
        opacity = min(0.24, spacing_px / 110) * min(canvas.density, 2) ** 0.5
        width = 0 if canvas.density <= 2 else 0.6
        canvas.draw_lines(lines, pen(palette.faded(palette.INK, opacity), width))
    painter.restore()
