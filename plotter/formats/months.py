"""The months of the GM's own calendar, as typed or pasted."""

import re

from plotter.formats.quantities import quoted
from plotter.model.calendar import Month
from plotter.model.errors import PlotterError

_MONTH = re.compile(
    r"(?:[0-9]{1,3}[.)] )?(.{0,80}?[^\s,;:|(=–-])[\s,;:|(=–-]+([0-9]{1,4})(?: ?(?:d|days?))?[).|\s]*", re.I
)


def parse_months(text: str) -> tuple[Month, ...]:
    """A line for each month: its name, then its days."""
    months = []
    for number, line in enumerate(text.splitlines(), 1):
        if line := " ".join(line.split()).strip("|•*- "):
            if not (found := _MONTH.fullmatch(line)):
                raise PlotterError(
                    f"Line {number}, {quoted(line)}, needs a name and then days, as in Thaw 30."
                )
            months.append(Month(found[1], int(found[2])))
    return tuple(months)
