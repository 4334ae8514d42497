from plotter.ui.tools.base import Tool
from plotter.ui.window import Window


class SelectTool(Tool):
    id, title, icon = "select", "Select", "cursor-default-outline"


def install(window: Window) -> None:
    window.add_tool(SelectTool(window))
