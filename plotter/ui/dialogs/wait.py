from PySide6.QtWidgets import QWidget

from plotter.engine.words import vocabulary
from plotter.model.course import Stay
from plotter.ui.choices import stay_kinds
from plotter.ui.dialogs.base import EditDialog
from plotter.ui.form import Form
from plotter.ui.panels.point_details import add_stay_fields, stay_of_kind
from plotter.ui.session import Session


class WaitDialog(EditDialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, "Wait here", "Wait")
        self.stay, self._form = Stay(24, "anchor"), Form()
        kinds = stay_kinds(vocabulary(session.voyage.ship))
        self._form.choice(
            "Where", kinds, lambda: self.stay.kind, lambda kind: self._set(stay_of_kind(self.stay, kind))
        )
        add_stay_fields(self._form, session, lambda: self.stay, self._set)
        self._form.remark(
            lambda: (
                "Nothing is met, and the countdown ends."
                if self.stay.kind == "port"
                else "The countdown runs on."
            )
        )
        self._form.refresh()
        self.lay_out(self._form, None)
        self.setMinimumWidth(340)

    def apply(self) -> None:
        self._form.insist()

    def _set(self, stay: Stay) -> None:
        self.stay = stay
        self._form.refresh()
