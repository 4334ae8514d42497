"""Land and courses: the wand, Find a course, and the flags on legs that run aground."""

from plotter.ui.actions import Action
from plotter.ui.groundings import Groundings
from plotter.ui.tools.find_course import FindCourseTool
from plotter.ui.tools.wand import WandTool
from plotter.ui.window import Window


def install(window: Window) -> None:
    find, wand = FindCourseTool(window), WandTool(window)
    window.add_tool(find)
    window.add_tool(wand)
    window.commands.add(
        Action(
            "find_course",
            "Find a course",
            lambda: window.use_tool(find),
            "Voyage",
            600,
            icon=find.icon,
            tip=find.tip,
        ),
        Action(
            "trace",
            "Trace by colour",
            lambda: window.use_tool(wand),
            "Chart",
            600,
            icon=wand.icon,
            tip=wand.tip,
            enabled=wand.available,
        ),
    )
    Groundings(window)
