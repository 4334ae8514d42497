from functools import cache

from PySide6.QtGui import QIcon, QPixmap

from plotter.render.palette import die_colour


@cache
def die_swatch(die: int | None) -> QIcon:
    """A square of the colour that the die's zones have on the chart."""
    square = QPixmap(12, 12)
    square.fill(die_colour(die))
    swatch = QIcon(square)
    swatch.addPixmap(square, QIcon.Mode.Selected)
    return swatch
