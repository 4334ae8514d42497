"""A map as a GM might bring it, with grid lines and labels, whose true coast is known."""

import numpy as np
import shapely
from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QColor, QFont, QImage, QPainter

from plotter.render.canvas import path_of, pen

WIDTH, HEIGHT = 1000, 700
STRAIT = shapely.box(690, 530, 1010, 534)
MAINLAND = shapely.Polygon([(760, -5), (700, 200), (780, 380), (720, 705), (1005, 705), (1005, -5)])
ISLAND, ISLET = shapely.Point(330, 260).buffer(110), shapely.Point(560, 130).buffer(4)
LAKE, REEF = shapely.Point(890, 220).buffer(45), shapely.box(120, 480, 420, 620)
LAND = shapely.union_all([MAINLAND.difference(LAKE).difference(STRAIT), ISLAND, ISLET]) & shapely.box(
    0, 0, WIDTH, HEIGHT
)


def drawn_map(*, shallows=False, grain=0):
    """Needs a QApplication, for its lettering."""
    image = QImage(WIDTH, HEIGHT, QImage.Format.Format_RGB888)
    image.fill(QColor(170, 205, 225))
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for step in range(30) if shallows else ():
            painter.fillPath(path_of(ISLAND.buffer(60 - 2 * step)), QColor(170 - 2 * step, 205 - step, 225))
        painter.fillPath(path_of(REEF), QColor(150, 200, 160))
        painter.fillPath(path_of(LAND), QColor(215, 195, 140))
        painter.setPen(pen("#303030", 2))
        for at in range(50, WIDTH, 100):
            painter.drawLines([QLineF(at, 0, at, HEIGHT), QLineF(0, at, WIDTH, at)])
        font = QFont()
        font.setPixelSize(38)
        font.setBold(True)
        painter.setFont(font)
        painter.setPen(Qt.GlobalColor.black)
        for x, y, text in ((60, 90, "THE BOILING SEA"), (360, 300, "Port Doom"), (170, 540, "Reef")):
            painter.drawText(QPointF(x, y), text)
    pixels = np.frombuffer(image.constBits(), np.uint8).reshape(HEIGHT, WIDTH, 3)
    return (pixels + np.random.default_rng(1).normal(0, grain, pixels.shape)).clip(0, 255).astype(np.uint8)
