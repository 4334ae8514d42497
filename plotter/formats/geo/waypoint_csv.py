"""A spreadsheet of waypoints, one to a row, with or without a header."""

import csv
import io
import itertools
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from plotter.formats.geo.findings import Findings, Label, Line, Mark, located, one_line
from plotter.formats.geo.properties import note_text
from plotter.formats.positions import parse_latitude, parse_longitude, parse_position
from plotter.formats.quantities import quoted
from plotter.model.chart import Position
from plotter.model.errors import PlotterError
from plotter.model.limits import MAX_WAYPOINTS, check_limit

_SEPARATORS = "\t;,|"
_ROWS_SEARCHED = 50
# For each column, the headings that name it, the likeliest first.
_HEADINGS = {
    "lat": (r"latitude|lat", r"(.+ )?(latitude|lat)( .+)?|lat(dd|deg)", r"y"),
    "lon": (r"longitude|long?|lng", r"(.+ )?(longitude|lon|lng)( .+)?|long .+|long?(dd|deg)", r"x"),
    "position": (r"position|pos|coordinates?|coords?|(latitude|lat) ?(longitude|long?|lng)",),
    "name": (r"name|burg", r"(waypoint|wpt?|point|place|port) name", r"place|port|title|label|waypoint|wpt?"),
    "note": (r"notes?|description|desc|comments?|remarks?",),
    "route": (r"(route|voyage)( name)?",),
    "of_places": (r"burg|icon",),  # Azgaar's lists of towns and of markers
}
# Headings of the columns that carry on from a column of degrees, and of one that has a single hemisphere.
_REST_OF_ANGLE = r"((lat|lon)[a-z]*)?[ _]*(m|min.*|s|sec.*|dir.*|hemi?.*|n\W*s|e\W*w|'|\"|)"
_SOUTH_OR_WEST = r"[a-z]+[ _(\[°]+(?:deg[a-z]*[ _]*)?(s|w)(?:outh|est)?[)\]]?"
_Row = tuple[int, list[str]]  # the line's number, and its cells


@dataclass(frozen=True)
class _Layout:
    """`header` is the header's cells, if there is one. Rows are read from `first_line` on."""

    separator: str
    columns: dict[str, int]
    first_line: int
    header: list[str] | None = None

    def cell(self, cells: Sequence[str], column: str) -> str:
        index = self.columns.get(column)
        return cells[index] if index is not None and index < len(cells) else ""

    def position(self, cells: Sequence[str]) -> Position:
        if "lat" not in self.columns:
            return parse_position(self.cell(cells, "position"))
        lat, lon = self._angle(cells, "lat"), self._angle(cells, "lon")
        try:  # plain numbers are most rows of a long track, and far quicker
            if abs(float(lat)) <= 90 and abs(float(lon)) <= 360:
                return Position(float(lat), float(lon))
        except ValueError:
            if self.header is None and re.search(r"(?i)[ew]", lat) and re.search(r"(?i)[ns]", lon):
                lat, lon = lon, lat
        return Position(parse_latitude(lat), parse_longitude(lon, past_180=True))

    def fits(self, cells: Sequence[str]) -> bool:
        try:
            self.position(cells)
        except PlotterError:
            return False
        return True

    def _angle(self, cells: Sequence[str], column: str) -> str:
        start = self.columns[column]
        text = " ".join(cells[start : start + self._angle_width])
        if text.startswith("(") and text.endswith(")"):  # a spreadsheet's way to write less than zero
            text = "-" + text[1:-1].removeprefix("-")
        return text if not text or re.search(r"[nsewNSEW]", text) else text + self._hemispheres[column]

    @cached_property
    def _angle_width(self) -> int:
        """Degrees, minutes and hemisphere may each have a column, the same for both angles."""
        first, second = sorted((self.columns["lat"], self.columns["lon"]))
        if self.header is None:
            return 1
        rest = self.header[first + 1 : second] + self.header[second + 1 : 2 * second - first]
        return second - first if all(re.fullmatch(_REST_OF_ANGLE, each.lower()) for each in rest) else 1

    @cached_property
    def _hemispheres(self) -> dict[str, str]:
        """A heading such as "Longitude (°W)" stands for a letter in every row."""
        headings = {key: self.cell(self.header or (), key).lower() for key in ("lat", "lon")}
        matches = {key: re.fullmatch(_SOUTH_OR_WEST, heading) for key, heading in headings.items()}
        return {key: f" {match[1]}" if match else "" for key, match in matches.items()}


def looks_like_waypoints(text: str) -> bool:
    try:
        return _layout(text) is not None
    except PlotterError:
        return False


def read_waypoint_csv(text: str, findings: Findings) -> None:
    layout = _layout(text)
    if layout is None:
        raise PlotterError(
            "no positions were found. Put “latitude” and “longitude” at the head of their columns."
        )
    check_limit(len(re.findall(r"[0-9][^\r\n]*()", text)), MAX_WAYPOINTS, "rows")
    routes: dict[str, list[Mark]] = {}
    route = ""
    for line, cells in _rows(text, layout.separator):
        if line < layout.first_line or cells == layout.header:
            continue
        written = "".join(layout.cell(cells, column) for column in ("lat", "lon", "position"))
        # A footnote has only words, and only in its first cell.
        if not re.search(r"[0-9]", written) or not (
            any(cells[1:]) or re.search(r"[0-9]", cells[0][:3]) or layout.fits(cells)
        ):
            findings.skip(f"line {line}", "having no position")
            continue
        with located(f"line {line}"):
            _check_width(layout, cells)
            lat, lon = layout.position(cells)
        route = one_line(layout.cell(cells, "route")) or route
        label = Label(one_line(layout.cell(cells, "name")), note_text(layout.cell(cells, "note")))
        routes.setdefault(route, []).append(Mark(label, lon, lat))
    for name, marks in routes.items():
        where = quoted(name) if name else "the list"
        if len(marks) == 1 and "of_places" not in layout.columns:
            findings.remark(
                "Read as a place, having only one point, where a course needs at least two", where
            )
        if "of_places" in layout.columns or len(marks) == 1:
            findings.marks += marks
            continue
        lonlats = findings.lonlats([(mark.lon, mark.lat) for mark in marks])
        labels = {row: mark.label for row, mark in enumerate(marks) if any(mark.label)}
        findings.add_line(where, Line(name, lonlats, labels))
    findings.is_list = bool(findings.lines)


def _check_width(layout: _Layout, cells: Sequence[str]) -> None:
    """With decimal commas, 49,25,-124,25 would pass for 49 N 25 E."""
    if layout.header is None or layout.separator != "," or not any(cells[len(layout.header) :]):
        return
    if "lat" not in layout.columns or re.fullmatch(r"[-+]?[0-9]+", layout.cell(cells, "lat")):
        raise PlotterError(
            "it has more cells than the header. Write decimals with a point, or put quotes round a cell "
            "that holds a comma."
        )


def _rows(text: str, separator: str) -> Iterator[_Row]:
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
    try:
        for row in reader:
            cells = [cell.strip() for cell in row]
            if any(cells):
                yield reader.line_num, cells
    except csv.Error as error:
        raise PlotterError(f"line {reader.line_num}: it cannot be read as CSV ({error}).") from error


def _layout(text: str) -> _Layout | None:
    start = text[:100_000]
    heads = {each: list(itertools.islice(_rows(start, each), _ROWS_SEARCHED)) for each in _SEPARATORS}
    headed = [
        _Layout(separator, columns, line + 1, cells)
        for separator, rows in heads.items()
        for line, cells in rows
        if (columns := _headed_columns(cells))
    ]
    if headed:  # a title can pass for a header, but names fewer columns
        return max(headed, key=lambda layout: (len(layout.columns), layout.first_line))
    guesses = [guess for separator, rows in heads.items() if (guess := _guessed(separator, rows))]
    return max(guesses, key=lambda layout: len(layout.columns), default=None)


def _headed_columns(cells: Sequence[str]) -> dict[str, int]:
    words = [" ".join(re.findall(r"[^\W_]+", re.sub(r"\(.*|\[.*", "", cell[:60].lower()))) for cell in cells]
    columns: dict[str, int] = {}
    for column, patterns in _HEADINGS.items():
        found = [i for pattern in patterns for i, word in enumerate(words) if re.fullmatch(pattern, word)]
        if found:
            columns[column] = found[0]
    if "lat" in columns and "lon" in columns and columns["lat"] != columns["lon"]:
        columns.pop("position", None)
        return columns
    columns = {column: index for column, index in columns.items() if column not in ("lat", "lon")}
    return columns if "position" in columns else {}


def _guessed(separator: str, rows: Sequence[_Row]) -> _Layout | None:
    """With no header: the first two columns of angles, latitude first, or else a column of positions."""
    width = min(max((len(cells) for _, cells in rows), default=0), _ROWS_SEARCHED)
    options = [{"lat": index, "lon": index + 1} for index in range(width - 1)]
    options += [{"position": index} for index in range(width)]
    for columns in options:
        layout = _Layout(separator, columns, 0)
        fitting = [(line, cells) for line, cells in rows if layout.fits(cells)]
        if 2 * len(fitting) < len(rows) or not fitting:
            continue
        written = [[cells[index] for index in columns.values()] for _, cells in fitting]
        # Whole numbers beside other cells may be a numbering, or the ranges of a roll table.
        if width > 2 and all(re.fullmatch(r"[0-9]+", each[0]) for each in written):
            continue
        if "position" in columns and not any(
            re.search(r"(?i)[0-9][.,][0-9]|[°nsew]", each[0]) for each in written
        ):
            continue
        others = (index for index in range(width) if index not in columns.values())
        worded = [i for i in others if any(re.search(r"[^\W\d]", "".join(c[i : i + 1])) for _, c in fitting)]
        # A first row that is out of range is to be refused, not taken for a title.
        first = next(line for line, cells in rows if _is_numeric(layout, cells) or line == fitting[0][0])
        return _Layout(separator, columns | dict(zip(("name", "note"), worded, strict=False)), first)
    return None


def _is_numeric(layout: _Layout, cells: Sequence[str]) -> bool:
    return all(re.match(r"[-+]?[0-9]", layout.cell(cells, column)) for column in layout.columns)
