"""Painting text needs a Qt application, even with no screen."""

import os
import sys
from functools import cache
from pathlib import Path

from PySide6.QtGui import QGuiApplication


@cache  # which also keeps the application alive
def _own_application() -> QGuiApplication:
    if sys.platform == "win32":  # where the offscreen platform finds no fonts by itself
        os.environ.setdefault("QT_QPA_FONTDIR", str(Path(os.environ.get("WINDIR", "C:/Windows"), "Fonts")))
    return QGuiApplication(["plotter", "-platform", "offscreen"])


def ensure_application() -> None:
    if QGuiApplication.instance() is None:
        _own_application()
