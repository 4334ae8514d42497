import json

import pyproj
import pytest

from plotter.cli.main import main
from tests.picture_files import REAL_CHARTS, saved


@pytest.mark.parametrize("name", REAL_CHARTS)
def test_real_charts(real, capsys, name):
    expected = json.loads((real / "expected.json").read_text(encoding="utf-8"))[f"charts/{name}"]
    assert main(["chart", str(real / "charts" / name), "--format", "json"]) == 0
    found = json.loads(capsys.readouterr().out)
    assert (found["width"], found["height"]) == (expected["width"], expected["height"])
    for spot in ("top_left", "centre", "bottom_right"):
        assert [found[spot]["lon"], found[spot]["lat"]] == pytest.approx(expected[spot], abs=1e-6)


def test_text(tmp_path, capsys):
    (tmp_path / "map.pgw").write_text("0.1 0 0 -0.1 170.05 3.95")
    assert main(["chart", str(saved(tmp_path / "map.png"))]) == 0
    text = capsys.readouterr().out
    # 12° by 8° on the equator, across 180°.
    for part in ("120 × 80 pixels", "Equirectangular", "170°00", "178°00", "720 nm by 480 nm"):
        assert part in text


def test_the_corners_of_an_oval_world_are_off_the_globe(tmp_path, capsys):
    (tmp_path / "map.wld").write_text("300000 0 0 -225000 -17850000 8887500")
    (tmp_path / "map.prj").write_text(pyproj.CRS("ESRI:54009").to_wkt())
    assert main(["chart", str(saved(tmp_path / "map.png")), "--format", "json"]) == 0
    found = json.loads(capsys.readouterr().out)
    assert (found["top_left"], found["centre"]) == (None, {"lat": 0, "lon": 0})


def test_a_plain_picture_does_not_say_where_it_lies(tmp_path, capsys):
    assert main(["chart", str(saved(tmp_path / "map.png"))]) == 1
    assert "map.png: this picture of 120 × 80 pixels does not say where it lies" in capsys.readouterr().err
