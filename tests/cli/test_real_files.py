"""Public routes and zones, as other programs wrote them, against their known answers."""

import pytest

from plotter.formats.edz import read_campaign
from plotter.formats.geo.reading import read_findings
from tests.map_files import (
    REAL_ROUTES,
    REAL_ZONES,
    check_real_route,
    check_real_zones,
    geojson,
    plotter,
    real_answers,
    route,
    sailed,
)


def made_from(path, tmp_path):
    ran = plotter("new", tmp_path / "made.edz", path)
    assert ran.code == 0, ran.err
    return read_campaign(tmp_path / "made.edz")


def test_every_real_file_is_tried(real):
    there = [f"{folder}/{path.name}" for folder in ("routes", "zones") for path in (real / folder).iterdir()]
    assert sorted(there) == REAL_ROUTES + REAL_ZONES


@pytest.mark.parametrize("name", REAL_ROUTES)
def test_route(name, real, tmp_path):
    answers = real_answers(real, name)
    check_real_route(made_from(real / name, tmp_path), answers)
    if answers["length_nm"] is None:
        assert f"{real / name}: there is no route" in plotter("sail", real / name).refusal
        return
    for source in (real / name, tmp_path / "made.edz"):
        length_nm = sailed(source, "--speed", "20 kn")["distance_nm"]
        assert length_nm == pytest.approx(answers["length_nm"], abs=5.1e-5)  # the answers have four decimals


def test_an_empty_track_and_the_choice_of_route_are_reported(real):
    said = plotter("sail", real / "routes/empty-first-track.gpx", "--format", "json").err
    assert "Skipped, having no points: track 1" in said
    assert "There are 7 voyages, and the first is used" in said


@pytest.mark.parametrize("name", REAL_ZONES)
def test_zones(name, real, tmp_path):
    check_real_zones(made_from(real / name, tmp_path), real_answers(real, name), name)


@pytest.mark.parametrize("name", REAL_ZONES)
def test_a_ship_meets_the_zones_where_they_are(name, real, tmp_path):
    answers = real_answers(real, name)
    for spot in {"outside", "in_hole"} & answers.keys():
        course = geojson(tmp_path / "course.geojson", route(answers["inside"], answers[spot]))
        crossings = sailed(real / name, course, "--speed", "20 kn")["crossings"]
        assert crossings[0]["from_zone"] is not None
        assert crossings[-1]["to_zone"] is None


def test_every_part_and_hole_of_the_oceans_is_read(real):
    name = "zones/natural-earth-marine-110m.json"
    parts = [part for area in read_findings(real / name).areas for part in area.parts]
    assert len(parts) == real_answers(real, name)["polygon_parts"]
    assert sum(len(part) - 1 for part in parts) == real_answers(real, name)["holes"]
