from plotter.editing.places import add_place, new_place
from plotter.ui.pointer import Pointer
from plotter.ui.session import Selection
from plotter.ui.tools.base import Tool


class PlaceTool(Tool):
    id, title, icon, shortcut, order = "place", "Place", "map-marker-outline", "P", 40
    tip = "Mark a port or a landmark, which courses snap to"

    def hint(self) -> str:
        return "Click to add a place, then type its name · Esc finishes"

    def release(self, pointer: Pointer) -> None:
        place = pointer.place
        if place is None:
            place = new_place(self.session.campaign, pointer.point)
            # Typing its name straight away is part of the same undo step.
            self.session.edit("Add place", add_place(self.session.campaign, place), ("name", place.id))
        self.session.select(Selection("place", place.id))
        self.window.commands["rename"].trigger()

    def double_click(self, pointer: Pointer) -> None:
        pass
