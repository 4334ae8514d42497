"""A map of 16,000 × 12,000 pixels, for the benchmarks."""

import tempfile
from pathlib import Path

import numpy as np

WIDTH, HEIGHT = 16_000, 12_000

_COLOURS = {
    0: (70, 120, 165),
    135: (175, 215, 225),
    138: (70, 60, 45),
    141: (225, 210, 165),
    255: (95, 125, 75),
}


def huge_picture():
    """Islands with paper grain, so that it packs no better than a painted map. Made once, as a JPEG."""
    path = Path(tempfile.gettempdir()) / "edz-plotter-huge-chart.jpg"
    if path.exists():
        return path
    import pyvips

    shrink = 8
    octaves = [
        pyvips.Image.perlin(WIDTH // shrink, HEIGHT // shrink, cell_size=cell, seed=cell) * (cell / 2.5)
        for cell in (400, 160, 60, 20, 8)
    ]
    heights = (pyvips.Image.sum(octaves) + 128).cast("uchar").copy_memory().resize(shrink, kernel="linear")
    ramp = [np.interp(range(256), list(_COLOURS), band) for band in zip(*_COLOURS.values(), strict=True)]
    colours = pyvips.Image.new_from_array(np.dstack(ramp).astype(np.uint8))
    grain = pyvips.Image.gaussnoise(1000, 1000, mean=0, sigma=4, seed=1).copy_memory().replicate(16, 12)
    draft = path.with_suffix(".part")
    (heights.maplut(colours) + grain).cast("uchar").copy(interpretation="srgb").jpegsave(str(draft), Q=90)
    return draft.replace(path)
