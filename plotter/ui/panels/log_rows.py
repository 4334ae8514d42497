"""How a line of the log is laid out and painted."""

from functools import lru_cache

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter, QPalette

from plotter.engine.narrative import Line
from plotter.render.lettering import draw_at
from plotter.render.symbols import Marker
from plotter.ui.theme import icon

_PAD, _SIGN = 3, 24
_WRAPPED = Qt.AlignmentFlag.AlignLeft.value | Qt.TextFlag.TextWordWrap.value
_ICONS = {
    "call": "flag-outline",
    "roll": "dice-multiple-outline",
    "encounter": "close",
    "crossing": "boom-gate-up-outline",
    "weather": "weather-partly-cloudy",
    "stores": "barrel-outline",
    "shortage": "alert-outline",
    "quiet": "waves",
}


class LogRows:
    def __init__(self, font: QFont) -> None:
        self._plain, self._bold, self._small = QFont(font), QFont(font), QFont(font)
        self._bold.setBold(True)
        self._small.setPointSizeF(font.pointSizeF() * 0.9)
        self._icons = {kind: icon(name) for kind, name in _ICONS.items()}
        self._height = lru_cache(maxsize=2048)(self._measure)
        self._days_width = 0

    def make_room_for(self, last_day: int) -> None:
        widest = "0" * len(str(last_day))
        self._days_width = QFontMetrics(self._small).horizontalAdvance(f"Days {widest}–{widest}") + 2 * _PAD

    def height(self, line: Line, width: int) -> int:
        return max(_SIGN - 2, sum(self._heights(line, width)) + 2 * _PAD + 1)

    def paint(
        self, painter: QPainter, rect: QRect, line: Line, colours: QPalette, *, opens_day: bool, played: bool
    ) -> None:
        faint, text_height = colours.placeholderText().color(), self._heights(line, rect.width())[0]
        left, top = rect.left() + self._days_width, rect.top() + _PAD
        painter.setFont(self._small)
        painter.setPen(faint)
        if opens_day:
            painter.drawText(
                QRect(rect.left() + _PAD, top + 1, self._days_width, text_height), line.days_text
            )
        words = QRect(left + _SIGN, top, self._text_width(rect.width()), rect.height())
        painter.drawText(words.translated(0, text_height), _WRAPPED, _aside(line))
        if line.number and line.encounter:
            painter.save()
            painter.translate(left + _SIGN / 2 - 2, top + 9)
            painter.scale(0.8, 0.8)
            draw_at(painter, Marker(str(line.number), line.encounter.scene.harmless, played), 0, 0)
            painter.restore()
        else:
            self._icons[line.kind].paint(painter, QRect(left + 2, top, 16, 16))
        painter.setFont(self._bold if line.number else self._plain)
        ink = colours.brightText() if line.kind == "shortage" else colours.text()
        painter.setPen(faint if line.kind == "quiet" or (line.encounter and not line.number) else ink.color())
        painter.drawText(words, _WRAPPED, _words(line))

    def _text_width(self, width: int) -> int:
        return max(40, width - self._days_width - _SIGN - _PAD)

    def _heights(self, line: Line, width: int) -> tuple[int, int]:
        room = self._text_width(width)
        return self._height(_words(line), "bold" if line.number else "", room), self._height(
            _aside(line), "small", room
        )

    def _measure(self, text: str, style: str, width: int) -> int:
        font = {"bold": self._bold, "small": self._small}.get(style, self._plain)
        return QFontMetrics(font).boundingRect(0, 0, width, 0, _WRAPPED, text).height() if text else 0


def _words(line: Line) -> str:
    """A crossing's sum is not broken across lines."""
    head, colon, tail = line.text.rpartition(": ")
    return (
        head + colon + tail.replace(" ", "\u00a0") if line.kind == "crossing" and "×" in tail else line.text
    )


def _aside(line: Line) -> str:
    return " · ".join(filter(None, (line.time if line.kind == "encounter" else "", line.note[:400])))
