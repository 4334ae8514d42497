"""GPX: routes and tracks as courses, and waypoints as places."""

from collections.abc import Sequence
from typing import Any

from plotter.formats.geo.findings import Findings, Label, Line, Mark, called, located, one_line
from plotter.formats.geo.properties import note_text
from plotter.formats.geo.xml import Element, parse_xml
from plotter.formats.quantities import quoted
from plotter.model.errors import PlotterError
from plotter.model.limits import MAX_VERTICES, MAX_WAYPOINTS, check_limit

_POINTS = ("wpt", "rtept", "trkpt")
_USED = {"gpx", "rte", "trk", "trkseg", *_POINTS, "name", "desc", "cmt", "type"}


def read_gpx(text: str, findings: Findings) -> None:
    import gpxpy

    check_limit(sum(text.count(f"<{tag} ") for tag in _POINTS), MAX_VERTICES, "points in one file")
    gpx = gpxpy.parse(_essentials(parse_xml(text)))
    for number, route in enumerate(gpx.routes, 1):
        _add_line(findings, "route", number, route.name, route.points)
    for number, track in enumerate(gpx.tracks, 1):
        points = [point for segment in track.segments for point in segment.points]
        _add_line(findings, "track", number, track.name, points)
    for number, point in enumerate(gpx.waypoints, 1):
        label = _label(point)
        where = called("waypoint", number, label.name)
        if point.type in ("encounter", "crossing"):
            findings.skip(where, "being part of a voyage's log")
            continue
        with located(where):
            lon, lat = findings.lonlats([(point.longitude, point.latitude)])[0].tolist()
        findings.marks.append(Mark(label, lon, lat, secret=point.type == "secret place"))


def _essentials(root: Element) -> str:
    """gpxpy refuses a whole file over one odd height or satellite count, and never says on which line."""
    from lxml import etree

    if root.tag != "gpx":
        raise PlotterError(f"it is not GPX: it starts with <{root.tag}>.")
    for line in root.iterchildren("rte", "trk"):
        check_limit(sum(1 for _ in line.iter(*_POINTS)), MAX_WAYPOINTS, "points in one route")
    etree.strip_elements(root, *({element.tag for element in root.iter(etree.Element)} - _USED))
    for point in root.iter(*_POINTS):
        for key, what in (("lat", "latitude"), ("lon", "longitude")):
            value = point.get(key, "")
            try:
                point.set(key, repr(float(value.replace(",", "."))))
            except ValueError:
                cause = f"{quoted(value)} is not a {what}" if value else f"a point has no {what}"
                raise PlotterError(f"line {point.sourceline}: {cause}.") from None
    root.attrib.clear()
    root.set("version", "1.1")
    return str(etree.tostring(root, encoding="unicode"))


def _label(point: Any) -> Label:
    name, note = one_line(point.name), note_text(point.description or point.comment)
    return Label(name, "" if note == name else note)


def _add_line(findings: Findings, kind: str, number: int, name: str | None, points: Sequence[Any]) -> None:
    where = called(kind, number, one_line(name))
    labels = {
        row: _label(point)
        for row, point in enumerate(points)
        if point.name or point.description or point.comment
    }
    with located(where):
        lonlats = findings.lonlats([(point.longitude, point.latitude) for point in points])
        findings.add_line(where, Line(one_line(name), lonlats, labels))
