"""All of the timeline but its axes and its curve: zone bands, odds, weather, markers and the present."""

from collections.abc import Iterator, Sequence
from itertools import groupby

import pyqtgraph as pg
from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPalette, QTransform

from plotter.engine.words import die_text, number_text, vocabulary, waters_text
from plotter.model.encounter import Encounter
from plotter.model.log import Day
from plotter.render import palette
from plotter.render.canvas import pen
from plotter.render.lettering import Style, Text
from plotter.render.symbols import Marker, WarningSign
from plotter.ui.session import Session
from plotter.ui.theme import icon

TOP_PX, BOTTOM_PX = 26, 16
_BAND_PX = 17
_MARKER_SCALE = 0.75
_WEATHER = {"gale": "weather-windy", "calm": "sleep", "fog": "weather-fog", "rain": "weather-pouring"}
_WEATHER_TINTS = {"gale": "#c2261c", "calm": "#e0a020", "fog": "#7d8890", "rain": "#3c86c4"}


def _notable(day: Day) -> str:
    strength = day.wind.strength if day.wind else ""
    return strength if strength in _WEATHER else day.visibility if day.visibility in _WEATHER else ""


class Lanes(pg.GraphicsObject):
    """Its x is the day's number, with day 3 running from 2.5 to 3.5. It paints in pixels."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.band: Sequence[tuple[float, float, float]] = ()
        self.colours = QPalette()
        self._icons = {name: icon(each) for name, each in _WEATHER.items()}
        self._to_pixels, self._room = QTransform(), QRectF()

    def day_of(self, hours: float) -> float:
        return (hours + self._session.log.depart_h) / 24 + 0.5

    def boundingRect(self) -> QRectF:
        return self.viewRect() or QRectF()

    def viewRangeChanged(self) -> None:
        self.prepareGeometryChange()

    def paint(self, painter: QPainter, *_: object) -> None:
        self._to_pixels = painter.transform()
        self._room = self._to_pixels.mapRect(self.boundingRect())
        painter.resetTransform()
        self._paint_zones(painter)
        self._paint_odds(painter)
        self._paint_weather(painter)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self._paint_moments(painter)
        self._paint_sums(painter)
        self._paint_markers(painter)

    def _x(self, hours: float) -> float:
        return self._to_pixels.m11() * self.day_of(hours) + self._to_pixels.dx()

    def _span(self, start_h: float, end_h: float, top: float, height: float) -> QRectF:
        left, right = max(self._x(start_h), self._room.left()), min(self._x(end_h), self._room.right())
        return QRectF(left, top, right - left, height)

    def _paint_zones(self, painter: QPainter) -> None:
        room, words, done_x = self._room, vocabulary(self._session.voyage.ship), self._room.left() - 1
        for (waters, in_port), group in groupby(
            self._session.log.pieces, lambda p: (p.waters, p.activity == "port")
        ):
            run = list(group)
            band = self._span(run[0].start_h, run[-1].end_h, room.top(), _BAND_PX)
            if (
                band.width() <= 0 or round(band.right()) <= done_x
            ):  # out of sight, or in a pixel already painted
                continue
            done_x, colour = round(band.right()), palette.die_colour(None if in_port else waters.die)
            painter.fillRect(band, colour)
            painter.fillRect(
                QRectF(band.left(), room.top(), band.width(), room.height()), palette.faded(colour, 0.1)
            )
            if band.width() > 26:
                die = words.port if in_port else die_text(waters.die)
                text = die if in_port or band.width() < 70 else f"{die}  {waters_text(waters, words)}"
                painter.setPen(palette.ink_on(colour))
                text = painter.fontMetrics().elidedText(
                    text, Qt.TextElideMode.ElideRight, int(band.width()) - 4
                )
                painter.drawText(band.adjusted(3, 0, 0, 0), Qt.AlignmentFlag.AlignVCenter, text)

    def _paint_odds(self, painter: QPainter) -> None:
        colour, height = palette.faded(palette.SHORTAGE, 0.4), self._room.height() - TOP_PX - BOTTOM_PX
        for start_h, end_h, chance in self.band:
            bar = self._span(
                start_h, end_h, self._room.bottom() - BOTTOM_PX - chance * height, chance * height
            )
            if bar.width() > 0:
                painter.fillRect(bar.adjusted(0, 0, -(bar.width() > 6), 0), colour)

    def _paint_weather(self, painter: QPainter) -> None:
        for name, group in groupby(self._session.log.days, _notable):
            if name:
                days = list(group)
                start_h = max(0.0, 24 * (days[0].day - 1) - self._session.log.depart_h)
                spell = self._span(start_h, days[-1].hours, self._room.top() + _BAND_PX, 16)
                if spell.width() > 0:
                    painter.fillRect(spell, palette.faded(_WEATHER_TINTS[name], 0.35))
                if spell.width() > 12:
                    self._icons[name].paint(painter, spell.toRect())

    def _paint_moments(self, painter: QPainter) -> None:
        room, now_h, chosen_h = self._room, self._session.log.now_h, self._session.selected_h
        if now_h is not None:
            painter.fillRect(
                self._span(0, now_h, room.top(), room.height()), palette.faded(palette.PLAYED, 0.12)
            )
        for hours, colour in ((chosen_h, palette.SELECTED), (now_h, self.colours.brightText().color())):
            if hours is not None:
                painter.setPen(pen(colour, 2))
                painter.drawLine(QLineF(self._x(hours), room.top(), self._x(hours), room.bottom()))

    def _paint_sums(self, painter: QPainter) -> None:
        style, free_x = Style(11, QColor(self.colours.text().color()).name(), halo=0), self._room.left()
        for each in self._session.log.prorations:
            if free_x <= (x := self._x(each.hours)) <= self._room.right():
                text = Text(f"{number_text(each.remaining)} → {number_text(each.prorated)}", style)
                y = self._to_pixels.m22() * each.prorated + self._to_pixels.dy() - 8
                _stamp(painter, text, x + text.size[0] / 2, max(y, self._room.top() + _BAND_PX + 7), 1)
                free_x = x + text.size[0] + 20

    def markers(self) -> Iterator[tuple[int, Encounter, float]]:
        """The number and the pixel of each that is in sight."""
        for number, each in enumerate(self._session.log.met, 1):
            if self._room.left() <= (x := self._x(each.hours)) <= self._room.right() + 1:
                yield number, each, x

    def _paint_markers(self, painter: QPainter) -> None:
        log, y, shown = self._session.log, self._room.bottom() - BOTTOM_PX + 4, list(self.markers())
        crowded, done_x = len(shown) * 16 > self._room.width(), -1
        for number, each, x in shown:
            if not crowded:
                marker = Marker(str(number), each.scene.harmless, log.is_played(each.hours))
                _stamp(painter, marker, x, y, _MARKER_SCALE)
            elif round(x) != done_x:
                done_x = round(x)
                painter.fillRect(done_x - 1, round(y), 2, 10, palette.marker_colour(each.scene.harmless))
        for shortage in log.shortages:
            _stamp(painter, WarningSign(), self._x(shortage.hours), y - 18, _MARKER_SCALE)


def _stamp(painter: QPainter, item: Marker | WarningSign | Text, x: float, y: float, scale: float) -> None:
    painter.save()
    painter.translate(x, y)
    painter.scale(scale, scale)
    painter.setPen(Qt.PenStyle.NoPen)
    item.draw(painter)
    painter.restore()
