"""`plotter route`: find the fastest or the safest course between two positions."""

import argparse
import json
from dataclasses import replace

from plotter.cli.options import add_voyage_options, campaign_from
from plotter.cli.output import add_output_options, chosen_format, note, write_output
from plotter.editing.voyages import with_voyage
from plotter.engine.forecast import forecast
from plotter.engine.geodesy import centre_of, globe_of
from plotter.engine.routing.adoption import ship_ahead, with_course
from plotter.engine.sailing import sail
from plotter.engine.words import distance_text
from plotter.formats.logs.kinds import LOG_FORMATS
from plotter.formats.positions import parse_position
from plotter.model.campaign import Campaign, Report
from plotter.model.chart import Point
from plotter.model.errors import PlotterError
from plotter.model.voyage import Voyage
from plotter.model.zone import Place
from plotter.render.export import export

_NEAR_ENOUGH_NM = 0.01


def configure(parser: argparse.ArgumentParser) -> None:
    add_voyage_options(parser, sources="*")
    add = parser.add_argument_group("the course").add_argument
    where = "a position, such as \"49°15'N 124°15'W\", or the name of a place"
    add("--from", dest="start", required=True, metavar="POS", help=where)
    add("--to", dest="end", required=True, metavar="POS", help="the same, for the destination")
    add(
        "--prefer",
        type=str.lower,
        choices=("fastest", "safest"),
        default="fastest",
        help="fastest unless set; the safest has the fewest expected dangerous encounters",
    )
    add("--no-hexes", action="store_true", help="on a hex grid, do not go hex by hex")
    add_output_options(parser, ("geojson", *(key for key in LOG_FORMATS if key != "geojson")))


def run(args: argparse.Namespace) -> None:
    kind, campaign = chosen_format(args), campaign_from(args)
    (start, from_place), (end, to_place) = (
        _end(campaign, "--from", args.start),
        _end(campaign, "--to", args.end),
    )
    like = campaign.current_voyage
    assert like
    name = f"{args.prefer.capitalize()} course"
    voyage = replace(like, name=name, ship=ship_ahead(like), waypoints=(), history=None, prep={})

    from plotter.engine.routing.choices import find_course  # SciPy is slow to load

    course = find_course(campaign, voyage, start, end, args.prefer, by_hex=not args.no_hexes)
    for remark in course.remarks:
        note(remark)
    for option, asked, found in (("--from", start, course.points[0]), ("--to", end, course.points[-1])):
        _note_if_moved(campaign, option, asked, found)
    voyage = with_course(voyage, course, from_place, to_place)
    campaign = with_voyage(campaign, voyage)
    if kind == "geojson":
        write_output(args, _feature(campaign, voyage))
    else:
        write_output(args, export(Report(campaign, voyage, sail(campaign, voyage)), kind))


def _end(campaign: Campaign, option: str, text: str) -> tuple[Point, Place | None]:
    for place in campaign.places:
        if place.name.strip() and place.name.casefold().split() == text.casefold().split():
            return place.at, place
    try:
        return globe_of(campaign.chart).point(parse_position(text), centre_of(campaign.chart)), None
    except PlotterError as error:
        no_place = " No place has that name, either." if campaign.places else ""
        raise PlotterError(f"{option}: {error}{no_place}") from error


def _note_if_moved(campaign: Campaign, option: str, asked: Point, found: Point) -> None:
    globe = globe_of(campaign.chart)
    apart_nm = globe.length_nm(asked, globe.nearest_copy(found, asked))
    if apart_nm > _NEAR_ENOUGH_NM:
        note(
            f"{option}: the nearest that a course can come is {distance_text(apart_nm, campaign.unit)} away."
        )


def _feature(campaign: Campaign, voyage: Voyage) -> str:
    """Only the waypoints, so that the course reads back as it was found."""
    globe, odds = globe_of(campaign.chart), forecast(campaign, voyage)
    positions = [globe.position(each.at) for each in voyage.waypoints]
    properties = {
        "name": voyage.name,
        "distance_nm": round(sum(piece.distance_nm for piece in odds.track.pieces), 6),
        "hours": round(odds.hours_left, 6),
        "days": odds.days,
        "expected_encounters": round(odds.expected, 6),
        "expected_dangerous": round(odds.dangerous, 6),
    }
    geometry = {
        "type": "LineString",
        "coordinates": [[round(lon, 9), round(lat, 9)] for lat, lon in positions],
    }
    return json.dumps({"type": "Feature", "properties": properties, "geometry": geometry})
