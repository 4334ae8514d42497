"""The track's second pass: stretches timed as pieces of constant speed. It never sees a die."""

import math
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from plotter.engine.clock import MILLISECOND_H, day_ahead, day_end_h, day_of, to_ms
from plotter.engine.course import (
    leg_name,
    present_point,
    segments_to,
    ships_by_waypoint,
    waypoint_name,
    waypoints_ahead,
)
from plotter.engine.geodesy import as_tuples, globe_of
from plotter.engine.hexes import hexes_apart
from plotter.engine.speed import (
    BELT_EDGES_DEG,
    point_of_sail,
    prevailing_wind,
    speed_made_good_kn,
    travel_starts_h,
    uses_belts,
    water_speed_kn,
)
from plotter.engine.stretches import Stretch, zone_at, zone_index, zone_numbered
from plotter.engine.weather import weather_on, wind_in
from plotter.model.campaign import Campaign
from plotter.model.chart import MERCATOR
from plotter.model.course import Stay, Waypoint
from plotter.model.errors import PlotterError
from plotter.model.limits import MAX_DAYS
from plotter.model.log import Log
from plotter.model.ship import Ship
from plotter.model.track import Activity, Call, Crossing, Piece, Waters
from plotter.model.voyage import Voyage
from plotter.model.weather import Wind
from plotter.model.zone import Zone

_SLACK_H = MILLISECOND_H / 2
_MOST_DAYS_WITHOUT_HEADWAY = 120
# Off Mercator the bearing changes along a straight line, so wind and current are met afresh this often.
_STEADY_BEARING_NM = 60


class Track(NamedTuple):
    """The whole track. The first `played` pieces are history."""

    pieces: tuple[Piece, ...]
    calls: tuple[Call, ...]
    crossings: tuple[Crossing, ...]
    depart_h: float
    played: int


def track_of(campaign: Campaign, voyage: Voyage) -> Track:
    if voyage.history is None and len(voyage.waypoints) < 2:
        count = "only one" if voyage.waypoints else "none"
        raise PlotterError(f"A course needs at least two waypoints, and “{voyage.name}” has {count}.")
    track = _Timing(campaign, voyage).run()
    if not track.pieces:
        raise PlotterError(f"The course of “{voyage.name}” has no length: its waypoints are all in one spot.")
    return track


class _Timing:
    def __init__(self, campaign: Campaign, voyage: Voyage) -> None:
        self.campaign, self.voyage, self.globe = campaign, voyage, globe_of(campaign.chart)
        self.past = past = voyage.history.log if voyage.history else Log(voyage.depart_h)
        self.pieces, self.calls, self.crossings = list(past.pieces), list(past.calls), list(past.crossings)
        self.hours = past.hours
        self.at = present_point(voyage) or voyage.waypoints[0].at
        self.zone: Zone | None = None
        # A crossing at the very moment that play stopped is in the history, though no piece beyond it is.
        self.waters = (
            past.crossings[-1].entered if past.crossings else past.pieces[-1].waters if past.pieces else None
        )
        self.changeable = voyage.weather == "rolled" or bool(voyage.weather_rulings)
        self.belts = uses_belts(campaign)

    def run(self) -> Track:
        self._finish_stay()
        ahead, ships = waypoints_ahead(self.voyage), ships_by_waypoint(self.voyage)
        legs = segments_to(self.globe, self.at, ahead)
        cut = iter(zone_index(self.campaign).stretches([segment for leg in legs for segment in leg]))
        for waypoint, leg in zip(ahead, legs, strict=True):
            for stretch in (stretch for _ in leg for stretch in next(cut)):
                self._enter(zone_numbered(self.campaign, stretch.zone))
                for part in self._in_one_wind(stretch, ships[waypoint.id]):
                    self._cover(part, waypoint, ships[waypoint.id])
            self._call_at(waypoint)
        played = len(self.past.pieces)
        return Track(tuple(self.pieces), tuple(self.calls), tuple(self.crossings), self.past.depart_h, played)

    def _enter(self, zone: Zone) -> None:
        if zone is self.zone:
            return
        left, self.zone = self.waters, zone
        self.waters = Waters(zone.id, None if zone is self.campaign.open_water else zone.name, zone.die)
        if left and left.zone_id != zone.id:
            day, position = day_of(self.hours, self.past.depart_h), self.globe.position(self.at)
            self.crossings.append(Crossing(to_ms(self.hours), day, self.at, position, left, self.waters))

    def _in_one_wind(self, stretch: Stretch, ship: Ship) -> Iterator[Stretch]:
        """The stretch, cut where it enters another wind belt or its bearing has changed."""
        assert self.zone
        shares = {0.0, 1.0}
        if self.belts and ship.rig:
            shares.update(self._belt_edges(stretch))
        bends = self.globe.projection != MERCATOR and self.globe.flat_nm is None
        if bends and (ship.rig or self.zone.current):
            count = min(100, math.ceil(stretch.length_nm / _STEADY_BEARING_NM))
            shares.update(step / count for step in range(count))
        if len(shares) == 2:
            yield stretch
            return
        corners = np.add(stretch.start, np.outer(sorted(shares), np.subtract(stretch.end, stretch.start)))
        corners[-1] = stretch.end
        lengths = self.globe.lengths_nm(corners[:-1], corners[1:]).tolist()
        bearings = self.globe.bearings_deg(corners[:-1], corners[1:]).tolist()
        for (start, end), length, bearing in zip(
            pairwise(as_tuples(corners)), lengths, bearings, strict=True
        ):
            yield Stretch(start, end, length, bearing, stretch.zone)

    def _belt_edges(self, stretch: Stretch) -> Iterator[float]:
        (x, y), (end_x, end_y) = stretch.start, stretch.end
        first, last = self.globe.position(stretch.start).lat, self.globe.position(stretch.end).lat
        for edge in BELT_EDGES_DEG:
            if (first - edge) * (last - edge) < -1e-12:
                low, high = 0.0, 1.0
                for _ in range(40):
                    share = (low + high) / 2
                    lat = self.globe.position((x + (end_x - x) * share, y + (end_y - y) * share)).lat
                    low, high = (share, high) if (lat < edge) == (first < edge) else (low, share)
                yield low

    def _cover(self, stretch: Stretch, waypoint: Waypoint, ship: Ship) -> None:
        zone, length, bearing = self.zone, stretch.length_nm, stretch.bearing_deg
        assert zone
        middle = ((stretch.start[0] + stretch.end[0]) / 2, (stretch.start[1] + stretch.end[1]) / 2)
        prevailing = prevailing_wind(
            self.campaign, zone, self.globe.position(middle).lat if self.belts else 0
        )
        if waypoint.by_hex and self.campaign.hexes:
            hours = 24 * hexes_apart(self.campaign.hexes, stretch.start, stretch.end)
            self._move(stretch, 1, length, hours, waypoint, prevailing, "")
            return
        done, stalled_days = 0.0, 0
        while True:
            day, hours_left = self._next_travel(ship, waypoint)
            wind = wind_in(weather_on(self.voyage, day), prevailing)
            if waypoint.speed:
                knots, sailing = waypoint.speed.knots(ship.hours_per_day), ""
            else:
                knots, sailing = (
                    speed_made_good_kn(ship, zone, wind, bearing),
                    point_of_sail(ship, wind, bearing),
                )
            if knots <= 0:
                stalled_days += 1
                if stalled_days > _MOST_DAYS_WITHOUT_HEADWAY or not self.changeable:
                    raise self._no_headway(waypoint, ship, wind, bearing)
                self._stop(hours_left, waypoint.id, "becalmed", wind)
            elif (length - done) / knots <= hours_left + _SLACK_H:
                self._move(stretch, 1, length - done, (length - done) / knots, waypoint, wind, sailing)
                return
            else:
                done, stalled_days = done + knots * hours_left, 0
                self._move(stretch, done / length, knots * hours_left, hours_left, waypoint, wind, sailing)

    def _next_travel(self, ship: Ship, waypoint: Waypoint) -> tuple[int, float]:
        """Camps until travel may go on. Gives that day, and the hours until something may change."""
        day = day_ahead(self.hours, self.past.depart_h)
        if ship.hours_per_day == 24 and not self.changeable:
            return day, math.inf
        starts_h = day_end_h(day - 1, self.past.depart_h) + travel_starts_h(ship)
        if self.hours > starts_h + ship.hours_per_day - _SLACK_H:
            day, starts_h = day + 1, starts_h + 24
        if self.hours < starts_h - _SLACK_H:
            self._stop(starts_h - self.hours, waypoint.id, "camp")
        return day, starts_h + ship.hours_per_day - self.hours

    def _move(
        self,
        stretch: Stretch,
        share: float,
        nm: float,
        hours: float,
        to: Waypoint,
        wind: Wind | None,
        sailing: str,
    ) -> None:
        assert self.waters
        start, self.at = self.at, self.globe.along(stretch.start, stretch.end, share)
        span = self._pass(hours)
        bearing = stretch.bearing_deg
        self.pieces.append(
            Piece(*span, start, self.at, nm, bearing, to.id, self.waters, "under way", wind, sailing)
        )

    def _stop(self, hours: float, waypoint_id: str, activity: Activity, wind: Wind | None = None) -> None:
        if self.zone is None:
            self._enter(zone_at(self.campaign, self.at))
        assert self.waters
        heading = self.pieces[-1].bearing_deg if self.pieces else 0.0
        span = self._pass(hours)
        self.pieces.append(
            Piece(*span, self.at, self.at, 0.0, heading, waypoint_id, self.waters, activity, wind)
        )

    def _pass(self, hours: float) -> tuple[float, float]:
        start_h, self.hours = self.hours, self.hours + hours
        if not self.hours <= 24 * MAX_DAYS:
            raise PlotterError(f"“{self.voyage.name}” would last over {MAX_DAYS:,} days, which is the limit.")
        return start_h, self.hours

    def _call_at(self, waypoint: Waypoint) -> None:
        day, position = day_of(self.hours, self.past.depart_h), self.globe.position(self.at)
        name, stay = waypoint_name(self.campaign, waypoint), waypoint.stay
        self.calls.append(
            Call(to_ms(self.hours), day, waypoint.id, self.at, position, name, waypoint.place_id, stay)
        )
        if stay:
            self._stop(stay.hours, waypoint.id, stay.kind)

    def _finish_stay(self) -> None:
        """Play may have stopped in a stay, or as one begins. The rest follows the stay as it is now."""
        if not self.calls or any(
            each.distance_nm and each.end_h > self.calls[-1].hours + _SLACK_H for each in self.pieces
        ):
            return
        call = self.calls[-1]
        stay: Stay | None = next(
            (each.stay for each in self.voyage.waypoints if each.id == call.waypoint_id), None
        )
        if stay and call.hours + stay.hours > self.hours + MILLISECOND_H:
            self._stop(call.hours + stay.hours - self.hours, call.waypoint_id, stay.kind)

    def _no_headway(
        self, waypoint: Waypoint, ship: Ship, wind: Wind | None, bearing_deg: float
    ) -> PlotterError:
        assert self.zone
        if self.zone.speed_factor == 0:
            cause = f"the speed factor in “{self.zone.name}” is zero"
        elif water_speed_kn(ship, self.zone, wind, bearing_deg) > 0:
            cause = f"the current in “{self.zone.name}” is too strong for it"
        else:
            cause = f"there is no wind in “{self.zone.name}” that it can use"
        leg = leg_name(self.campaign, self.voyage, waypoint.id)
        return PlotterError(f"{leg} can never be made good by “{ship.name}”: {cause}.")
