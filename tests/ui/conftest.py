import gc

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from tests.ui.driver import GM


@pytest.fixture
def new_gm(qtbot, private_home):
    """Makes a GM at a fresh window. As in the app, garbage is collected on the GUI thread only."""
    gc.disable()
    made = []

    def make():
        made.append(GM())
        return made[-1]

    yield make
    for gm in made:
        gm.leave()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gc.collect(1)
    gc.enable()


@pytest.fixture
def gm(new_gm):
    return new_gm()
