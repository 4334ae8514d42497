from pathlib import Path

import charset_normalizer

from plotter.model.errors import PlotterError
from plotter.model.limits import MAX_TEXT_BYTES, check_limit


def decode(data: bytes, name: str) -> str:
    """Text as Notepad, Excel and everything else in the Western world saves it."""
    best = charset_normalizer.from_bytes(
        data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1.0
    ).best()
    if best is None:
        raise PlotterError(f"{name}: this is not a text file.")
    return str(best)


def read_text(path: Path) -> str:
    try:
        check_limit(path.stat().st_size, MAX_TEXT_BYTES, f"bytes in {path.name}")
        return decode(path.read_bytes(), path.name)
    except OSError as error:
        raise PlotterError(f"{path}: cannot be read: {error.strerror}.") from error
