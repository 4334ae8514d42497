"""EDZ Plotter. The names in `__all__` are the public API; every module under this package is internal."""

from plotter.api import voyage_log
from plotter.model.errors import PlotterError

__all__ = ["PlotterError", "voyage_log"]
