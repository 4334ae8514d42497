"""Strips above the chart, for what the GM should know without being stopped."""

from collections.abc import Callable, Mapping
from typing import Literal

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QSizePolicy, QWidget

from plotter.ui.widgets import button, column, icon_button, plain_label, row

Tone = Literal["hint", "warning", "problem"]

_TINTS: dict[Tone, str] = {"hint": "47, 128, 200", "warning": "240, 170, 30", "problem": "215, 60, 45"}


class Banners(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._stack = column()
        self._stack.setSpacing(0)
        self.setLayout(self._stack)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Maximum)
        self._shown: dict[str, tuple[str, QFrame]] = {}

    def text(self, key: str) -> str:
        return self._shown[key][0] if key in self._shown else ""

    def post(
        self,
        key: str,
        text: str,
        tone: Tone = "hint",
        buttons: Mapping[str, Callable[[], object]] | None = None,
        dismissed: Callable[[], object] | None = None,
    ) -> None:
        """Replaces the banner with this key, and empty `text` removes it. `dismissed` adds a close button."""
        if text == self.text(key):
            return
        if key in self._shown:
            old = self._shown.pop(key)[1]
            old.hide()
            old.deleteLater()
        if not text:
            return
        label = plain_label(text)
        label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        line = row(label, *(button(name, run) for name, run in (buttons or {}).items()))
        line.setContentsMargins(10, 4, 4, 4)
        line.setStretch(0, 1)
        if dismissed:
            line.addWidget(close := icon_button("close", "Dismiss", dismissed))
            close.clicked.connect(lambda: self.post(key, ""))
        banner = QFrame()
        banner.setObjectName("banner")
        banner.setStyleSheet(
            f"#banner {{ background: rgba({_TINTS[tone]}, 56); border-left: 4px solid rgb({_TINTS[tone]}); }}"
        )
        banner.setLayout(line)
        self._stack.addWidget(banner)
        self._shown[key] = (text, banner)
