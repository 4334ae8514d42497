from functools import cache

from PySide6.QtGui import QIcon, QPixmap

from plotter.render.palette import COAST, die_colour


@cache
def die_swatch(die: int | None, land: bool = False) -> QIcon:
    """A square of the colour that the die's zones have on the chart."""
    square = QPixmap(12, 12)
    square.fill(COAST if land else die_colour(die))
    swatch = QIcon(square)
    swatch.addPixmap(square, QIcon.Mode.Selected)
    return swatch
