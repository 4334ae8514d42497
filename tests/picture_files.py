"""Small picture files for tests."""

import numpy as np
import pyvips
import tifffile

RED, GREEN, BLUE, YELLOW = (200, 30, 30), (30, 160, 60), (30, 60, 200), (230, 210, 40)
REAL_CHARTS = (
    "world-rgb-4326.tif",
    "web-mercator-jpeg-tiled.tif",
    "bahamas-utm18.tif",
    "italy-tile.png",
    "blue-marble.tif",
)


def quarters(width=120, height=80):
    """Red and green above, blue and yellow below."""
    pixels = np.empty((height, width, 3), np.uint8)
    pixels[: height // 2, : width // 2], pixels[: height // 2, width // 2 :] = RED, GREEN
    pixels[height // 2 :, : width // 2], pixels[height // 2 :, width // 2 :] = BLUE, YELLOW
    return pyvips.Image.new_from_array(pixels, interpretation="srgb")


def saved(path, image=None, **options):
    (quarters() if image is None else image).write_to_file(str(path), **options)
    return path


def geotiff(path, keys, *, scale=None, tiepoints=None, matrix=None, size=(100, 100)):
    """`keys` maps GeoKey numbers to ints, which are codes, or to floats."""
    directory, doubles = [1, 1, 0, len(keys)], []
    for key, value in sorted(keys.items()):
        if isinstance(value, float):
            directory += [key, 34736, 1, len(doubles)]
            doubles.append(value)
        else:
            directory += [key, 0, 1, value]
    numbers = {33550: scale, 33922: tiepoints, 34264: matrix, 34736: doubles}
    tags = [(code, "d", len(values), values) for code, values in numbers.items() if values]
    tags.append((34735, "H", len(directory), directory))
    tifffile.imwrite(path, quarters(*size).numpy(), extratags=tags)
    return path
