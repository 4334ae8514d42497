"""Edits to the chart. None of them changes the plane, so everything drawn stays where it is."""

from dataclasses import replace
from typing import Any

from plotter.model.campaign import Campaign
from plotter.model.chart import Calibration, Picture


def has_drawings(campaign: Campaign) -> bool:
    plotted = any(voyage.waypoints for voyage in campaign.voyages)
    return bool(campaign.zones or campaign.places or plotted or campaign.hexes or campaign.chart.insets)


def calibrate(campaign: Campaign, calibration: Calibration, *, earth: bool, radius_m: float) -> Campaign:
    """A flat chart is never Earth, whose coastline needs real positions."""
    earth = earth and calibration.flat_nm is None
    return _with_chart(campaign, calibration=calibration, earth=earth, radius_m=radius_m)


def replace_picture(campaign: Campaign, picture: Picture) -> Campaign:
    return _with_chart(campaign, picture=picture)


def pin_regional_map(campaign: Campaign, picture: Picture) -> Campaign:
    """Pinning the same picture again moves it. Smaller maps lie on top of larger ones."""
    others = (each for each in campaign.chart.insets if each.sha256 != picture.sha256)
    return _with_chart(campaign, insets=tuple(sorted((*others, picture), key=_area, reverse=True)))


def remove_regional_map(campaign: Campaign, picture: Picture) -> Campaign:
    return _with_chart(campaign, insets=tuple(each for each in campaign.chart.insets if each != picture))


def set_player_picture(campaign: Campaign, picture: Picture | None) -> Campaign:
    return _with_chart(campaign, player_picture=picture)


def _with_chart(campaign: Campaign, **changes: Any) -> Campaign:
    return replace(campaign, chart=replace(campaign.chart, **changes))


def _area(picture: Picture) -> float:
    a, b, _, d, e, _ = picture.placement
    return abs(a * e - b * d) * picture.width * picture.height
