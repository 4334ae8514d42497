"""Where a picture's decoded pixels come from. All of this is slow, and runs off the GUI thread."""

import threading
from pathlib import Path
from weakref import WeakValueDictionary

from PySide6.QtCore import Qt
from PySide6.QtGui import QColorSpace, QImage, QImageReader

from plotter.formats.folders import stored_picture
from plotter.formats.pictures import is_small
from plotter.formats.pixels import Progress, picture_kind
from plotter.formats.pyramid import DamagedPyramid, Pyramid, TileKey, open_pyramid, top_level
from plotter.model.chart import Picture


class WholePicture:
    """A small picture, in memory at every level."""

    def __init__(self, image: QImage, levels: int) -> None:
        self.levels = [_quick_to_draw(image)]
        for _ in range(levels):
            last = self.levels[-1]
            width, height = (last.width() + 1) // 2, (last.height() + 1) // 2
            self.levels.append(
                last.scaled(
                    width,
                    height,
                    Qt.AspectRatioMode.IgnoreAspectRatio,
                    Qt.TransformationMode.SmoothTransformation,
                )
            )


# The window, the players' window and an export share one copy.
_in_memory: WeakValueDictionary[tuple[Path, int, int], WholePicture] = WeakValueDictionary()
_decoding = threading.Lock()


def open_source(picture: Picture, progress: Progress) -> WholePicture | Pyramid:
    if is_small(picture):
        path = stored_picture(picture.sha256)
        key = (path, picture.width, picture.height)
        with _decoding:
            if whole := _in_memory.get(key):
                return whole
            if (image := _read_with_qt(path, picture)) is not None:
                whole = _in_memory[key] = WholePicture(image, top_level(picture))
                return whole
    return open_pyramid(picture, progress)


def read_tile(pyramid: Pyramid, key: TileKey) -> QImage:
    image = QImage.fromData(pyramid.tile(key))
    if image.isNull():
        raise DamagedPyramid
    return _quick_to_draw(image)


def _read_with_qt(path: Path, picture: Picture) -> QImage | None:
    """Qt is loaded already, and libvips is not. None for the pictures that Qt would get wrong."""
    kind = picture_kind(path)
    if kind == "tiff" or (kind != "jpeg" and _has_exif(path)):
        return None
    reader = QImageReader(str(path), kind.encode())
    reader.setAutoTransform(True)
    size = reader.size()
    if size.width() * size.height() != picture.width * picture.height:
        return None
    image = reader.read()
    if (image.width(), image.height()) != (picture.width, picture.height):
        return None
    if image.format() == QImage.Format.Format_CMYK8888:
        return None
    srgb = QColorSpace(QColorSpace.NamedColorSpace.SRgb)
    if (
        image.colorSpace().isValid()
        and image.colorSpace() != srgb
        and not image.colorSpace().iccProfile().isEmpty()
    ):
        image = _quick_to_draw(image)
        image.convertToColorSpace(srgb)
    return image


def _has_exif(path: Path) -> bool:
    """Qt heeds EXIF rotation only in a JPEG."""
    data = path.read_bytes()
    return b"eXIf" in data if data.startswith(b"\x89PNG") else b"EXIF" in data


def _quick_to_draw(image: QImage) -> QImage:
    alpha = image.hasAlphaChannel()
    return image.convertToFormat(
        QImage.Format.Format_ARGB32_Premultiplied if alpha else QImage.Format.Format_RGB32
    )
