"""The formats that a log can be written in."""

import re
from dataclasses import dataclass
from pathlib import Path

from plotter.model.campaign import Report

_LONGEST_STEM = 60
_UNSAFE_IN_NAMES = re.compile(r'[\x00-\x1f\x7f<>:"/\\|?*#^%&()\[\]\s]+')  # from # on, these break links


@dataclass(frozen=True, slots=True)
class LogFormat:
    """`key` is the word after --format. The first of `suffixes` is the usual one."""

    key: str
    label: str
    suffixes: tuple[str, ...]
    purpose: str


LOG_FORMATS = {
    each.key: each
    for each in (
        LogFormat("pdf", "PDF", (".pdf",), "A ship’s log to print: chart, legs, days and encounters."),
        LogFormat("png", "Picture", (".png",), "The chart with the course, for a screen or a tabletop."),
        LogFormat("md", "Markdown", (".md", ".markdown"), "A note for Obsidian, with the chart beside it."),
        LogFormat("html", "Web page", (".html", ".htm"), "The whole log and its chart in one file."),
        LogFormat("text", "Plain text", (".txt", ".text"), "The log, to paste into a chat or a note."),
        LogFormat("csv", "CSV spreadsheet", (".csv",), "One row for each day and each event."),
        LogFormat("foundry", "Foundry VTT", (".foundry.json",), "For a journal entry’s Import Data."),
        LogFormat("json", "JSON", (".json",), "The figures, for scripts."),
        LogFormat("gpx", "GPX", (".gpx",), "The course and its marks, for navigation programs."),
        LogFormat("geojson", "GeoJSON", (".geojson",), "The shapes on the chart, for map programs."),
    )
}
FRONT_FORMATS = ("pdf", "png", "md")


def format_for(path: Path) -> LogFormat | None:
    name = path.name.lower()
    return next((each for each in LOG_FORMATS.values() if name.endswith(each.suffixes)), None)


def default_file_name(report: Report, log_format: LogFormat) -> str:
    """Legal on every system. It says whom the file is for, so that the wrong one is not handed out."""
    stem = (
        _UNSAFE_IN_NAMES.sub(" ", report.voyage.name.replace(".", " ")).strip(" -~")[:_LONGEST_STEM].strip()
    )
    return f"{stem or 'Voyage'} - {'players' if report.for_players else 'GM'}{log_format.suffixes[0]}"


def chart_beside(note: Path) -> Path:
    """Where a Markdown note's chart goes."""
    return note.with_name(f"{_UNSAFE_IN_NAMES.sub(' ', note.stem)} chart.png".strip())
