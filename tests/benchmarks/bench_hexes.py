"""Panning the chart view over a grid of 200 × 200 hexes, beside the same view with no grid."""

import random
import statistics
import time
from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from plotter.editing.document import Document
from plotter.engine.hexes import hexes_around
from plotter.formats.library import new_campaign
from plotter.model.hexgrid import HexGrid
from plotter.ui.chart_view import ChartView
from plotter.ui.session import Session
from tests.benchmarks.harness import Row

_SPACING = 0.25
_FRAME_MS = 1000 / 60


def _grid():
    """About half of it is discovered, in ragged patches."""
    dice = random.Random(1)
    middles = [(q, dice.randrange(200) - q // 2) for q in dice.choices(range(200), k=700)]
    known = frozenset(cell for middle in middles for cell in hexes_around(middle, 3))
    return HexGrid((-45, -45), _SPACING, pointy=False, discovered=known)


def _pan_ms(grid, hexes_down):
    session = Session()
    view = ChartView(session)
    view.resize(1100, 700)
    view.show()
    session.open(Document(replace(new_campaign(), hexes=grid)))
    reach = hexes_down * _SPACING / 2
    view.frame((-23 - reach, -20 - reach, -23 + reach, -20 + reach), 0)
    QApplication.processEvents()
    frames = []
    for key in (Qt.Key.Key_Left, Qt.Key.Key_Up, Qt.Key.Key_Right, Qt.Key.Key_Down) * 10:
        start = time.perf_counter()
        QTest.keyClick(view, key)
        view.repaint()
        frames.append(time.perf_counter() - start)
    view.close()
    return 1000 * statistics.median(frames)


def rows():
    application = QApplication.instance() or QApplication(["bench", "-platform", "offscreen"])
    grid, found = _grid(), []
    for shown, hexes_down in (("all in view", 200), ("close up", 14)):
        took, bare = _pan_ms(grid, hexes_down), _pan_ms(None, hexes_down)
        work = f"Pan a grid of 200 × 200 hexes, {shown}: one frame"
        found.append(
            Row(work, f"{took:.1f} ms", f"{bare:.1f} ms with no grid", "60 a second", took <= _FRAME_MS)
        )
    application.processEvents()
    return found
