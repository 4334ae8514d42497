from plotter.ui.window import Window


def install(window: Window) -> None:
    pass
