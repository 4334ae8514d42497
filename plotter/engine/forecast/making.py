"""Makes a forecast: of the one track in steady weather, or of many in weather that is rolled."""

import math
from collections.abc import Generator, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeVar

import numpy as np

from plotter.engine.clock import day_ahead, day_end_h, day_of, to_ms
from plotter.engine.course import ships_by_waypoint
from plotter.engine.forecast import continuous, countdown, daily
from plotter.engine.forecast.counts import worth_keeping
from plotter.engine.forecast.result import DayOdds, Forecast, Margin, Outcome
from plotter.engine.forecast.waters_ahead import WatersAhead
from plotter.engine.geodesy import Floats
from plotter.engine.track import Track, track_of
from plotter.engine.weather import weather_on
from plotter.model.campaign import Campaign
from plotter.model.voyage import Dice, Voyage

T = TypeVar("T")

_OUTCOMES = {"countdown": countdown.outcome, "continuous": continuous.outcome, "daily": daily.outcome}


class _Effort(NamedTuple):
    """`share` is of a rule's own budget. Rolled weather is sampled until so many pieces have been timed."""

    share: float
    pieces: int
    fewest_tracks: int
    most_tracks: int


_FULL = _Effort(1.0, 20_000, 4, 400)
_QUICK = _Effort(0.005, 150, 1, 5)


def forecast(campaign: Campaign, voyage: Voyage) -> Forecast:
    return finished(forecast_in_steps(campaign, voyage))


def forecast_in_steps(campaign: Campaign, voyage: Voyage) -> Generator[None, None, Forecast]:
    """The same, pausing after each track, so that a window can do it between events."""
    return _making(campaign, voyage, _FULL)


def quick_forecast(campaign: Campaign, voyage: Voyage) -> Forecast:
    """For a drag. Unless it is `rough`, it is the same as the full one."""
    made = finished(_making(campaign, voyage, _QUICK))
    return made if made.exact else replace(made, margin=None, rough=True)


def finished(steps: Generator[None, None, T]) -> T:
    while True:
        try:
            next(steps)
        except StopIteration as end:
            return end.value


def _making(campaign: Campaign, voyage: Voyage, effort: _Effort) -> Generator[None, None, Forecast]:
    voyage = _with_today_known(voyage)
    work_out = _OUTCOMES[voyage.rule]
    # The voyage's own seed would give its weather away.
    sample = replace(voyage, dice=Dice(0))
    tracks = [track_of(campaign, sample)]
    if not _goes_by_weather(voyage, tracks[0]):
        return _forecast(voyage, tracks, work_out(WatersAhead(campaign, sample, tracks[0]), effort.share))

    work = len(tracks[0].pieces)
    count = max(effort.fewest_tracks, min(effort.most_tracks, effort.pieces // work))
    outcomes = []
    for seed in range(count):
        if seed:
            sample = replace(voyage, dice=Dice(seed))
            tracks.append(track_of(campaign, sample))
        outcomes.append(work_out(WatersAhead(campaign, sample, tracks[-1]), effort.share / count))
        yield
    return _forecast(voyage, tracks, _mean_of(outcomes))


def _with_today_known(voyage: Voyage) -> Voyage:
    """The weather of a day that has begun is no secret."""
    if voyage.weather != "rolled" or not voyage.history:
        return voyage
    past = voyage.history.log
    today = day_of(past.now_h or 0.0, past.depart_h)
    return replace(voyage, weather_rulings={**voyage.weather_rulings, today: weather_on(voyage, today)})


def _goes_by_weather(voyage: Voyage, track: Track) -> bool:
    """Only sails feel it, and only where a wind is set."""
    if voyage.weather != "rolled":
        return False
    ships = ships_by_waypoint(voyage)
    return any(
        piece.wind and piece.point_of_sail and ships[piece.waypoint_id].rig
        for piece in track.pieces[track.played :]
    )


def _mean_of(outcomes: Sequence[Outcome]) -> Outcome:
    if len(outcomes) == 1:
        return outcomes[0]._replace(margin=Margin(1, math.inf, math.inf, 1.0))
    figures = np.array([(each.expected, each.dangerous, each.no_danger) for each in outcomes])
    odds, by_day = _stacked([each.odds for each in outcomes]), _stacked([each.by_day for each in outcomes])
    freedom = len(outcomes) - 1
    # Student's t at 95%, near enough.
    scale = (1.96 + 2.4 / freedom + 4 / freedom**2) / math.sqrt(len(outcomes))
    expected, dangerous, no_danger = (figures.std(axis=0, ddof=1) * scale).tolist()
    chance = max(no_danger, *(float(each.std(axis=0, ddof=1).max()) * scale for each in (odds, by_day)))
    margin = Margin(len(outcomes), expected, dangerous, min(1.0, chance), of_weather=True)
    expected, dangerous, no_danger = figures.mean(axis=0).tolist()
    bell = any(each.bell for each in outcomes)
    return Outcome(expected, dangerous, no_danger, odds.mean(axis=0), by_day.mean(axis=0), margin, bell)


def _stacked(rows: Sequence[Floats]) -> Floats:
    stack = np.zeros((len(rows), max(map(len, rows))))
    for into, row in zip(stack, rows, strict=True):
        into[: len(row)] = row
    return stack


def _forecast(voyage: Voyage, tracks: Sequence[Track], outcome: Outcome) -> Forecast:
    tracks = sorted(tracks, key=lambda track: track.pieces[-1].end_h)
    depart_h, tail = tracks[0].depart_h, len(tracks) // 20
    ends_h = [to_ms(track.pieces[-1].end_h) for track in tracks]
    early, middle, late = (day_of(ends_h[index], depart_h) for index in (tail, len(tracks) // 2, -1 - tail))
    now_h = (voyage.history.log.now_h or 0.0) if voyage.history else 0.0
    first = day_ahead(now_h, depart_h)
    chances = np.clip(outcome.by_day[first - 1 :], 0, 1).tolist() if now_h < ends_h[-1] else []
    by_day = (
        DayOdds(
            day, max(now_h, day_end_h(day - 1, depart_h)), min(ends_h[-1], day_end_h(day, depart_h)), chance
        )
        for day, chance in enumerate(chances, first)
    )
    return Forecast(
        tracks[len(tracks) // 2],
        now_h,
        middle,
        (early, late),
        outcome.expected,
        outcome.dangerous,
        min(1.0, outcome.no_danger),
        tuple(outcome.odds[: worth_keeping(outcome.odds).stop].tolist()),
        tuple(by_day),
        outcome.margin,
        outcome.bell,
    )
