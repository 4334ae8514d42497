"""A campaign's land, in its plane: the land zones that lie on top, and the built-in coastline on Earth.

A water zone that lies above a land zone makes a lake or a channel in it. Nothing cuts the built-in coastline,
since zones are drawn loosely across it.
"""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import Polygon
from shapely.affinity import affine_transform, translate
from shapely.geometry.base import BaseGeometry

from plotter.engine.coast import LonLatBox, land_polygons
from plotter.engine.geodesy import Floats, Globe, centre_of, globe_of
from plotter.engine.memo import by_identity
from plotter.engine.shapes import polygons_in, shape_of
from plotter.model.campaign import Campaign
from plotter.model.chart import EQUIRECTANGULAR, MERCATOR, Bounds, Chart, Point
from plotter.model.zone import Zone

Shapes = NDArray[np.object_]

_TILE_DEG = 5
_INLAND_NM = 60.0
_INLAND_SHARE_OF_PICTURE = 0.03


def uses_coastline(chart: Chart) -> bool:
    return chart.earth and chart.calibration.flat_nm is None


def has_land(campaign: Campaign) -> bool:
    return uses_coastline(campaign.chart) or any(zone.land for zone in campaign.zones)


def inland_reach_nm(chart: Chart) -> float:
    """How far from the water a port may lie."""
    if chart.picture is None or uses_coastline(chart):
        return _INLAND_NM
    left, top, right, bottom = chart.bounds
    across_nm = max(right - left, bottom - top) * globe_of(chart).nm_per_unit(centre_of(chart))
    return across_nm * _INLAND_SHARE_OF_PICTURE


def copies_in(shape: BaseGeometry, bounds: Bounds, period: float | None) -> list[BaseGeometry]:
    """A shape once for each turn of the world that brings it into the bounds."""
    left, top, right, bottom = shape.bounds
    if not (top <= bounds[3] and bottom >= bounds[1]):
        return []
    if period is None:
        return [shape] if left <= bounds[2] and right >= bounds[0] else []
    turns = range(math.ceil((bounds[0] - right) / period), math.floor((bounds[2] - left) / period) + 1)
    return [translate(shape, turn * period) if turn else shape for turn in turns]


def _lonlat_box(globe: Globe, bounds: Bounds) -> LonLatBox | None:
    left, top, right, bottom = bounds
    grid = np.stack(np.meshgrid(np.linspace(left, right, 17), np.linspace(top, bottom, 17)), axis=-1)
    lonlats = globe.lonlats(grid)
    lon, lat = lonlats[np.isfinite(lonlats).all(axis=1)].T
    if not len(lon):
        return None
    if globe.projection in (MERCATOR, EQUIRECTANGULAR):
        return (lon.min(), lat.min(), lon.max(), lat.max())
    middle = lon[len(lon) // 2]
    lon = middle + (lon - middle + 180) % 360 - 180
    spare = max(np.ptp(lon), np.ptp(lat)) / 50
    west, south, east, north = lon.min() - spare, lat.min() - spare, lon.max() + spare, lat.max() + spare
    for pole in (-90.0, 90.0):
        x, y = globe.points((middle, pole))[0]
        if left <= x <= right and top <= y <= bottom:
            west, south, east, north = -180, min(south, pole), 180, max(north, pole)
    return (-180, south, 180, north) if east - west >= 360 else (west, south, east, north)


def coast_in(globe: Globe, bounds: Bounds, level: int = 0) -> list[Polygon]:
    """The built-in land within bounds of the plane, as valid polygons."""
    box = _lonlat_box(globe, bounds)
    if box is None:
        return []
    land = np.array(land_polygons(box, level), dtype=object)
    if globe.projection not in (MERCATOR, EQUIRECTANGULAR):  # the box's straight edges must bend
        land = shapely.segmentize(land, max(box[2] - box[0], box[3] - box[1]) / 100)

    def shown(lonlats: Floats) -> Floats:
        return np.nan_to_num(globe.points(lonlats), nan=0, posinf=0, neginf=0)

    land = shapely.transform(land, shown)
    broken = ~shapely.is_valid(land)
    land[broken] = shapely.make_valid(land[broken], method="structure", keep_collapsed=False)
    window = shapely.box(*bounds)
    shapely.prepare(window)
    over_the_edge = ~shapely.covers(window, land)
    land[over_the_edge] = shapely.intersection(land[over_the_edge], window)
    return [polygon for each in land for polygon in polygons_in(each)]


@lru_cache(maxsize=4096)
def _coast_tile(globe: Globe, size: float, column: int, row: int) -> list[Polygon]:
    return coast_in(globe, (column * size, row * size, (column + 1) * size, (row + 1) * size))


@lru_cache(maxsize=8)
def _tile_size(chart: Chart) -> float:
    globe = globe_of(chart)
    if globe.period:
        return globe.period * _TILE_DEG / 360
    return math.radians(_TILE_DEG) * globe.radius_nm / globe.nm_per_unit(centre_of(chart))


def _coast_near(chart: Chart, shapes: Shapes) -> list[Polygon]:
    globe, size = globe_of(chart), _tile_size(chart)
    # Each shape is cut into steps of under a tile, so that a long diagonal loads only the tiles on its way.
    corners, owners = shapely.get_coordinates(shapely.segmentize(shapes, size * 0.99), return_index=True)
    cells = np.floor(corners / size).astype(int)
    joined = owners[1:] == owners[:-1]
    before, after = cells[:-1][joined], cells[1:][joined]
    beside = (np.column_stack((before[:, 0], after[:, 1])), np.column_stack((after[:, 0], before[:, 1])))
    tiles = set(map(tuple, np.concatenate((cells, *beside)).tolist()))
    return [polygon for column, row in sorted(tiles) for polygon in _coast_tile(globe, size, column, row)]


def _on_top(zones: Sequence[Zone], period: float | None, wanted: Callable[[Zone], bool]) -> list[Polygon]:
    """The wanted zones, less what other zones above them cover."""
    if not any(map(wanted, zones)):
        return []
    others = [index for index, zone in enumerate(zones) if not wanted(zone)]
    tree = shapely.STRtree([shape_of(zones[index].parts) for index in others])
    shifts = (0.0, -period, period) if period else (0.0,)
    showing: list[Polygon] = []
    for index, zone in enumerate(zones):
        for polygon in polygons_in(shape_of(zone.parts)) if wanted(zone) else ():
            left, top, right, bottom = polygon.bounds
            covers = [
                translate(tree.geometries[found], -shift)
                for shift in shifts
                for found in tree.query(shapely.box(left + shift, top, right + shift, bottom))
                if others[found] > index
            ]
            showing += polygons_in(polygon.difference(shapely.union_all(covers))) if covers else [polygon]
    return showing


@by_identity(8)
def _drawn_land(zones: tuple[Zone, ...], globe: Globe) -> shapely.STRtree:
    return shapely.STRtree(_on_top(zones, globe.period, lambda zone: zone.land))


@by_identity(8)
def _drawn_refuges(zones: tuple[Zone, ...], globe: Globe) -> shapely.STRtree:
    return shapely.STRtree(_on_top(zones, globe.period, lambda zone: zone.land or zone.speed_factor < 1))


def _drawn_in(tree: shapely.STRtree, bounds: Bounds, period: float | None) -> list[BaseGeometry]:
    if not len(tree.geometries):
        return []
    left, top, right, bottom = bounds
    shifts = [0.0]
    if period:
        west, _, east, _ = shapely.total_bounds(tree.geometries)
        turns = range(math.ceil((left - east) / period), math.floor((right - west) / period) + 1)
        shifts = [turn * period for turn in turns]
    return [
        translate(polygon, shift) if shift else polygon
        for shift in shifts
        for polygon in tree.geometries[tree.query(shapely.box(left - shift, top, right - shift, bottom))]
    ]


def land_in(campaign: Campaign, bounds: Bounds, level: int = 0) -> list[Polygon]:
    """All the land within bounds, as new polygons that do not overlap."""
    globe = globe_of(campaign.chart)
    coast = coast_in(globe, bounds, level) if uses_coastline(campaign.chart) else []
    drawn = _drawn_in(_drawn_land(campaign.zones, globe), bounds, globe.period)
    if not drawn:
        return coast
    return polygons_in(
        shapely.disjoint_subset_union_all([*coast, *shapely.intersection(drawn, shapely.box(*bounds))])
    )


def land_near(campaign: Campaign, lines: Shapes) -> Shapes:
    """Cached pieces of land, which may overlap, among which is all that these lines or points touch."""
    globe = globe_of(campaign.chart)
    coast = _coast_near(campaign.chart, lines) if uses_coastline(campaign.chart) else []
    drawn = _drawn_in(_drawn_land(campaign.zones, globe), tuple(shapely.total_bounds(lines)), globe.period)
    return np.array([*coast, *drawn], dtype=object)


def is_land(campaign: Campaign, point: Point) -> bool:
    return bool(shapely.intersects_xy(land_near(campaign, shapely.points([point])), *point).any())


def refuge_nm(campaign: Campaign, point: Point, within_nm: float) -> float | None:
    """The distance to the nearest land or shallows, or None if there is none so near."""
    globe = globe_of(campaign.chart)
    return _refuge_nm(campaign.chart, _drawn_refuges(campaign.zones, globe), point, within_nm)


@lru_cache(maxsize=4096)
def _refuge_nm(chart: Chart, drawn: shapely.STRtree, point: Point, within_nm: float) -> float | None:
    globe, (x, y) = globe_of(chart), point
    if not len(drawn.geometries) and not uses_coastline(chart):
        return None
    across = globe.nm_per_unit(point)
    nudge = 0.01 / across
    down = max(globe.length_nm(point, (x, y + nudge)) / nudge, 1e-12)
    # The margin allows for a scale that changes on the way. Nothing is sought past a quarter of the world.
    reach_nm = min(within_nm, globe.radius_nm * math.pi / 2) * 1.2 + 0.01
    wide, high = (reach_nm / max(scale, max(across, down) / 20) for scale in (across, down))
    if globe.period:
        wide, high = min(wide, globe.period / 2), min(high, globe.period / 2)
    bounds = (x - wide, y - high, x + wide, y + high)
    near = _drawn_in(drawn, bounds, globe.period)
    if uses_coastline(chart):
        size = _tile_size(chart)
        columns, rows = (
            range(math.floor(bounds[i] / size), math.floor(bounds[i + 2] / size) + 1) for i in (0, 1)
        )
        near += [
            polygon for column in columns for row in rows for polygon in _coast_tile(globe, size, column, row)
        ]
    if not near:
        return None
    here, stretch = shapely.Point(point), down / across
    shapes = shapely.GeometryCollection(near)
    if abs(stretch - 1) > 0.01:  # the nearest on the page is not the nearest on the world
        shapes = affine_transform(shapes, (1, 0, 0, stretch, 0, y - y * stretch))
    else:
        stretch = 1.0
    far_x, far_y = shapely.shortest_line(here, shapes).coords[1]
    distance_nm = globe.length_nm(point, (far_x, y + (far_y - y) / stretch))
    return distance_nm if distance_nm <= within_nm else None
