"""The log as printed pages, for a PDF and for its preview. Lengths are in tenths of a point."""

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QImage, QPageSize, QPainter, QPdfWriter

from plotter.formats.logs.logbook import logbook_of
from plotter.model.campaign import Report
from plotter.render import palette
from plotter.render.log_rows import RULE, SMALL, log_rows
from plotter.render.offscreen import ensure_application
from plotter.render.pages import UNITS_PER_INCH, paginate

_PAPERS = {"a4": QPageSize.PageSizeId.A4, "letter": QPageSize.PageSizeId.Letter}
_MARGIN = 500
_FOOTER = 160


class PrintedLog:
    def __init__(self, report: Report, chart: QImage, paper: str) -> None:
        ensure_application()
        self._book, self._paper = logbook_of(report), QPageSize(_PAPERS[paper])
        self.size = QSizeF(self._paper.sizePixels(UNITS_PER_INCH))
        self._width = self.size.width() - 2 * _MARGIN
        self._height = self.size.height() - 2 * _MARGIN - _FOOTER
        self._pages = paginate(log_rows(self._book, chart, self._width), self._width, self._height)

    def __len__(self) -> int:
        return len(self._pages)

    def paint_page(self, painter: QPainter, index: int) -> None:
        painter.save()
        painter.translate(_MARGIN, _MARGIN)
        self._pages[index].paint(painter)
        foot = QRectF(0, self._height + _FOOTER, self._width, _FOOTER)
        painter.fillRect(QRectF(0, foot.top() - 30, self._width, 5), RULE)
        painter.setFont(SMALL.font)
        painter.setPen(QColor(palette.FAINT_INK))
        title = QFontMetricsF(SMALL.font).elidedText(
            self._book.title, Qt.TextElideMode.ElideRight, self._width / 2
        )
        painter.drawText(foot, Qt.AlignmentFlag.AlignLeft, f"{title} · {self._book.copy}")
        painter.drawText(foot, Qt.AlignmentFlag.AlignRight, f"Page {index + 1} of {len(self)}")
        painter.restore()

    def pdf(self) -> bytes:
        buffer = QBuffer()
        buffer.open(QIODevice.OpenModeFlag.WriteOnly)
        writer = QPdfWriter(buffer)
        writer.setTitle(self._book.title)
        writer.setCreator("EDZ Plotter")
        writer.setResolution(UNITS_PER_INCH)
        writer.setPageSize(self._paper)
        writer.setPageMargins(QMarginsF())
        with QPainter(writer) as painter:
            for index in range(len(self)):
                if index:
                    writer.newPage()
                self.paint_page(painter, index)
        return bytes(buffer.data().data())
