"""Lengths of time as people type them."""

import re

from plotter.formats.quantities import parse_number, plain, quoted
from plotter.model.errors import PlotterError

_HOURS_IN = {
    r"w|wks?|weeks?": 168,
    r"d|days?|": 24,
    r"watch(es)?": 4,
    r"h|hrs?|hours?": 1,
    r"m|mins?|minutes?": 1 / 60,
}
_PART = re.compile(r"([0-9.](?:[0-9.,/]| (?=[0-9]+/))*) ?([a-z]*)(?:,? and |, | )?")


def parse_duration_h(text: str) -> float:
    """Such as "3 days", "1 d 6 h" or "2 weeks". A bare number is days."""
    words = re.sub(r"\b(an?|one) ", "1 ", plain(text).replace("half a ", "0.5 ").replace("half an ", "0.5 "))
    parts = _PART.findall(words)
    sizes = [
        next((size for key, size in _HOURS_IN.items() if re.fullmatch(key, unit)), 0) for _, unit in parts
    ]
    bare = len(parts) > 1 and not all(unit for _, unit in parts)
    if not parts or bare or not all(sizes) or _PART.sub("", words):
        raise PlotterError(f"{quoted(text)} is not a length of time, such as 3 days or 6 hours.")
    return sum(parse_number(number) * size for (number, _), size in zip(parts, sizes, strict=True))
