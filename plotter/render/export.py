"""Every export starts here. Each format is loaded on first use, so the plain ones never wait for Qt."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from plotter.formats.atomic import atomic_writer
from plotter.model.campaign import Report

Paper = Literal["a4", "letter"]

MIN_PICTURE_SIDE = 200
MAX_PICTURE_SIDE = 10_000


@dataclass(frozen=True, slots=True)
class ExportOptions:
    """`size` and `legend` are the PNG's."""

    paper: Paper = "a4"
    size: tuple[int, int] = (2400, 1600)
    legend: bool = True


def export(report: Report, key: str, options: ExportOptions | None = None) -> bytes:
    from plotter.formats.logs.json_log import json_log
    return json_log(report).encode()


def export_to(path: Path, report: Report, key: str, options: ExportOptions | None = None) -> None:
    with atomic_writer(path) as stream:
        stream.write(export(report, key, options))
