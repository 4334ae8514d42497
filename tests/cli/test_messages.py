"""Bad input gets exit 1 or 2, and a message with the file, the place and the cause."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from plotter.cli.main import COMMANDS
from tests.map_files import geojson, plotter, route, written, zone


@pytest.fixture
def course(tmp_path):
    return geojson(tmp_path / "course.geojson", route((0, 0), (1, 0)))


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--speed", "0 kn"], "--speed: The speed must be more than zero"),
        (["--speed", "0"], "The speed must be more than zero"),
        (["--speed", "-5 kn"], "more than zero, not -5"),
        (["--speed", "5"], "needs a unit"),
        (["--speed", "nan kn"], "not a speed"),
        (["--speed", "5 furlongs"], "“furlongs” is not a unit of speed"),
        (["--speed", "1e-9 kn"], "40,000 days"),
        (["--open-water", "d1"], "A d1 cannot be used: a die has 2 to 100 faces"),
        (["--open-water", "d101"], "2 to 100 faces"),
        (["--open-water", "2d6"], "not a single die"),
        (["--hours-per-day", "0"], "more than 0 and at most 24"),
        (["--hours-per-day", "25"], "not 25"),
        (["--depart", "25:00"], "00:00 to 23:59"),
        (["--date", "1721-02-30"], "no day 30 in month 2"),
        (["--rolls", "21"], "a d20 cannot show 21"),
        (["--rolls", "0"], "cannot show 0"),
        (["--rolls", "3,x"], "“x” is not the face"),
        (["--rule", "weekly"], "countdown"),
        (["--tier", "5"], "--tier"),
        (["--seed", "x"], "--seed"),
        (["--ship", "Titanic"], "no ship is called “Titanic”"),
        (["--table", "absent.md"], "absent.md"),
        (["--sped", "5 kn"], "--sped"),
    ],
)
def test_a_bad_option(course, words, cause):
    assert cause in plotter("sail", course, *words).refusal


def gpx(*points):
    return "<gpx><rte>" + "".join(f'<rtept lat="{lat}" lon="{lon}"/>' for lon, lat in points) + "</rte></gpx>"


def kml(*points):
    line = " ".join(f"{lon},{lat}" for lon, lat in points)
    return f"<kml><Placemark><LineString><coordinates>{line}</coordinates></LineString></Placemark></kml>"


def line_string(*points):
    return f'{{"type": "LineString", "coordinates": {[list(each) for each in points]}}}'


def csv(*points):
    return "lon,lat\n" + "".join(f"{lon},{lat}\n" for lon, lat in points)


WRITERS = {"a.gpx": gpx, "a.kml": kml, "a.geojson": line_string, "a.csv": csv}


@pytest.mark.parametrize("name", WRITERS)
def test_a_one_point_course(tmp_path, name):
    said = plotter("sail", written(tmp_path / name, WRITERS[name]((1, 2)))).refusal
    assert name in said
    assert "only one point, where a course needs at least two" in said


@pytest.mark.parametrize("name", WRITERS)
def test_a_latitude_of_95(tmp_path, name):
    said = plotter("sail", written(tmp_path / name, WRITERS[name]((1, 2), (3, 95)))).refusal
    assert name in said
    assert "latitude of 95" in said
    assert ("line 3" if name == "a.csv" else "point 2") in said


def test_a_d1_in_a_file(course, tmp_path):
    zones = geojson(
        tmp_path / "zones.geojson", zone(0, 0, 1, 1, die=8), zone(0, 0, 1, 1, name="Reef", die="d1")
    )
    assert "zones.geojson: feature 2 (“Reef”): A d1 cannot be used" in plotter("sail", zones, course).refusal


def test_a_leg_that_cannot_be_made_good_is_named(course, tmp_path):
    zones = geojson(tmp_path / "race.geojson", zone(-1, -1, 2, 1, die=8, current_to=270, current_kn=6))
    assert "Leg 1" in plotter("sail", zones, course, "--speed", "5 kn").refusal


def test_files_that_cannot_be_used(course, tmp_path):
    assert "absent.gpx: cannot be read" in plotter("sail", tmp_path / "absent.gpx").refusal
    assert f"{tmp_path}: cannot be read" in plotter("sail", tmp_path).refusal
    assert "empty.gpx: the file is empty" in plotter("sail", written(tmp_path / "empty.gpx", "")).refusal
    assert "no route to sail" in plotter("sail", geojson(tmp_path / "z.json", zone(0, 0, 1, 1))).refusal
    assert "each bring a chart" in plotter("sail", tmp_path / "a.edz", tmp_path / "b.png").refusal
    assert "cannot be written" in plotter("sail", course, "-o", tmp_path / "absent/log.json").refusal


def test_a_source_is_never_overwritten(course):
    before = course.read_bytes()
    assert "must end in .edz" in plotter("new", course, course).refusal
    assert "not overwritten" in plotter("sail", course, "-o", course).refusal
    assert course.read_bytes() == before


def test_an_unknown_table_is_a_warning(course, tmp_path):
    ran = plotter("sail", course, geojson(tmp_path / "z.json", zone(0, -1, 1, 1, die=8, table="Nowhere")))
    assert ran.code == 0
    assert "no table called “Nowhere”" in ran.err


def test_a_name_cannot_steer_the_terminal(course, tmp_path):
    ran = plotter("sail", course, geojson(tmp_path / "z.json", zone(0, 0, 1, 1, name="\x1b[2JReef")))
    assert "Reef" in ran.err
    assert "\x1b" not in ran.err


def test_help():
    assert "Did you mean “sail”" in plotter("sial").refusal
    for name in COMMANDS:
        assert name in plotter("--help").out
        assert plotter(name, "--help").out.startswith(f"usage: plotter {name}")


def test_the_program_needs_no_screen_and_no_utf8_locale(tmp_path):
    source = geojson(tmp_path / "course.geojson", route((0, 0), (1, 0), name="Ægir’s run"))
    bare = {key: value for key, value in os.environ.items() if "DISPLAY" not in key and "QT_" not in key}
    bare |= {"PYTHONIOENCODING": "ascii", "PYTHONPATH": str(Path(__file__).parents[2])}
    ran = subprocess.run([sys.executable, "-m", "plotter", "sail", source], capture_output=True, env=bare)
    assert ran.returncode == 0, ran.stderr
    assert "Ægir’s run" in ran.stdout.decode()
