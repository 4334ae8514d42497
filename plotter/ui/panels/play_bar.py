from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSizePolicy

from plotter.engine.play import is_finished
from plotter.engine.stores import stores_at
from plotter.engine.telling import moment_text
from plotter.engine.words import counted
from plotter.ui.widgets import Panel, action_button, named, plain_label, plain_tip, row
from plotter.ui.window import Window


class PlayBar(Panel):
    def __init__(self, window: Window) -> None:
        super().__init__(window.session)
        worded = [
            action_button(window.commands[each], text=True) for each in ("sail_on", "sail_day", "sail_watch")
        ]
        worded[0].setAutoRaise(False)
        bare = (
            action_button(window.commands[each])
            for each in ("sail_to", "wait", "divert", "turn_back", "rewind")
        )
        self.now = named(plain_label(wrap=False), "Present moment")
        self.now.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.now.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        line = row(*worded, *bare, self.now, margin=3)
        line.setStretchFactor(self.now, 1)
        self.setLayout(line)

    def refresh(self) -> None:
        log = self.session.log
        text = "Not yet under way" if log.days else ""
        if log.now_h is not None:
            stores = stores_at(log.stores, log.now_h)
            left = (
                f" · stores for {counted(min(stores.food, stores.water) // stores.crew, 'day')}"
                if stores and stores.crew
                else ""
            )
            text = f"{'Arrived: ' * is_finished(log)}{moment_text(log, log.now_h)}{left}"
        self.now.setText(text)
        self.now.setToolTip(plain_tip(text))
