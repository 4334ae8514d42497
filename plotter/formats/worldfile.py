"""World files: six numbers beside a picture that say where it lies, and the .prj that says in what."""

import math
from collections.abc import Iterable
from pathlib import Path

from plotter.formats.text import read_text
from plotter.model.chart import Affine
from plotter.model.errors import PlotterError

SIDECAR_SUFFIXES = (
    ".prj", ".wld", ".pgw", ".pngw", ".jgw", ".jpgw", ".jpegw", ".tfw", ".tifw", ".tiffw", ".wpw", ".webpw",
)  # fmt: skip


def find_world_file(picture: Path) -> Path | None:
    kind = picture.suffix.lower().lstrip(".")
    kinds = ("jpg", "jpeg") if kind in ("jpg", "jpeg", "jfif") else (kind,)
    suffixes = [suffix for each in kinds if each for suffix in (f"{each[0]}{each[-1]}w", f"{each}w")]
    return _beside(picture, [*suffixes, "wld"])


def find_prj(picture: Path) -> Path | None:
    return _beside(picture, ["prj"])


def read_world_file(path: Path) -> Affine:
    """The map from the picture's pixels, counted from its outer corner, to the file's coordinates."""
    numbers: list[float] = []
    for line_number, line in enumerate(read_text(path).splitlines(), start=1):
        for word in line.split():
            # Some programs write the decimal comma of their language. None writes a thousands separator.
            try:
                numbers.append(float(word.replace(",", ".").replace("−", "-")))
            except ValueError:
                numbers.append(math.nan)
            if not math.isfinite(numbers[-1]):
                raise PlotterError(f"{path.name}, line {line_number}: “{word[:40]}” is not a number.")
            if len(numbers) > 6:
                raise PlotterError(f"{path.name}, line {line_number}: a world file has only six numbers.")
    if len(numbers) < 6:
        raise PlotterError(f"{path.name}: a world file has six numbers, and this has {len(numbers)}.")
    a, d, b, e, x, y = numbers
    if a * e == b * d:
        raise PlotterError(f"{path.name}: its first four numbers give the pixels no size.")
    # The file places the centre of the first pixel.
    return (a, b, x - (a + b) / 2, d, e, y - (d + e) / 2)


def _beside(picture: Path, suffixes: Iterable[str]) -> Path | None:
    """The first of map.SUFFIX and map.png.SUFFIX that exists, in any letter case."""
    try:
        files = {each.name.casefold(): each for each in picture.parent.iterdir()}
    except OSError:
        return None
    names = (f"{stem}.{suffix}".casefold() for suffix in suffixes for stem in (picture.stem, picture.name))
    return next((files[name] for name in names if name in files), None)
