"""Moves the party's present moment, and gives the GM the line to read out."""

from collections.abc import Callable

from plotter.editing.course import wait_here
from plotter.engine.clock import to_ms
from plotter.engine.course import present_point
from plotter.engine.play import halted_h, is_finished, play_to, rolls_due
from plotter.engine.telling import passage_text
from plotter.model.course import Stay
from plotter.model.log import Log
from plotter.ui.dialogs.real_dice import RealDiceDialog
from plotter.ui.prompts import show_dialog
from plotter.ui.session import Selection
from plotter.ui.window import Window

Goal = Callable[[Log], float]


class Helm:
    def __init__(self, window: Window) -> None:
        self._window, self._session = window, window.session
        self._told_at_h: float | None = None
        self._session.changed.connect(self._drop_old_news)

    def can_sail(self) -> bool:
        session = self._session
        return bool(session.log.days) and not session.problem and not is_finished(session.log)

    def sail(self, goal: Goal, step: object = None) -> None:
        """Stops at any encounter on the way. The goal is asked for afresh after each real die."""
        session, log, step = self._session, self._session.log, step or object()
        from_h = log.now_h or 0.0
        to_h = to_ms(min(halted_h(log, goal(log)), log.hours))
        due = rolls_due(log, to_h, tables=True) if session.voyage.real_dice else []
        if due:
            dialog = RealDiceDialog(self._window, session.voyage, *due[0])
            dialog.accepted.connect(lambda: session.edit_voyage("Sail on", dialog.voyage, step))
            dialog.accepted.connect(lambda: self.sail(goal, step))
            show_dialog(dialog)
        elif to_h > from_h:
            session.edit_voyage("Sail on", play_to(session.campaign, session.voyage, log, to_h), step)
            self._tell(from_h, to_h)

    def sail_to(self, hours: float) -> None:
        self.sail(lambda _: hours)

    def wait(self, stay: Stay) -> None:
        voyage, waypoint_id = wait_here(self._session.voyage, stay)
        self._session.edit_voyage("Wait here", voyage, step := object())
        if self.can_sail():
            self.sail(
                lambda log: next(c.hours for c in log.calls if c.waypoint_id == waypoint_id) + stay.hours,
                step,
            )

    def rewind(self, hours: float) -> None:
        session = self._session
        session.edit_voyage("Rewind", play_to(session.campaign, session.voyage, session.log, hours))

    def _tell(self, from_h: float, to_h: float) -> None:
        session, log = self._session, self._session.log
        met = next((each for each in log.met if each.hours == to_h), None)
        call = next((each for each in log.calls if each.hours == to_h and each.name), None)
        if is_finished(log):
            news = f" The party reaches {call.name}." if call else " The party arrives."
        else:
            news = f" Then: {met.title}" if met else f" The party reaches {call.name}." if call else ""
        self._told_at_h = to_h
        buttons = {"Next voyage": self._window.commands["onward_voyage"].trigger} if is_finished(log) else {}
        self._window.banners.post("play", passage_text(session.report, from_h, to_h) + news, buttons=buttons)
        session.select(Selection("encounter", met.key) if met else Selection("moment", hours=to_h))
        if here := present_point(session.voyage):
            self._window.view.reveal(here)

    def _drop_old_news(self) -> None:
        if self._session.log.now_h != self._told_at_h:
            self._window.banners.post("play", "")
