import json

import pytest

from plotter.cli.main import main


@pytest.fixture
def run(cases, capsys):
    def run(*options, code=0):
        files = [str(cases / "worked-example" / name) for name in ("zones.geojson", "route.gpx")]
        assert main(["forecast", *files, "--speed", "8 nm/day", *options]) == code
        return capsys.readouterr()

    return run


@pytest.mark.parametrize(
    ("explode", "expected", "none"),
    [("none", 3.06799, 0), ("simple", 2.80138, 0.01562), ("elaborate", 2.45154, 0.04102)],
)
def test_the_worked_example(run, explode, expected, none):
    made = json.loads(run("--explode", explode, "--format", "json").out)
    assert (made["days"], made["exact"], made["error"]) == (15, True, None)
    assert made["expected_encounters"] == pytest.approx(expected, abs=1e-5)
    assert made["odds"][0] == pytest.approx(none, abs=1e-5)
    assert 0 < made["expected_dangerous"] < expected
    assert sum(day["chance"] for day in made["by_day"]) == pytest.approx(expected, abs=1e-5)
    if explode == "none":
        assert made["odds"][1:6] == pytest.approx([0.0125, 0.30708, 0.38684, 0.20823, 0.06743], abs=1e-5)


def test_text_gives_the_figures_and_says_how_they_were_found(run):
    text = run().out
    assert "About 3.1 encounters in 15 days." in text and " 3   38.7%" in text and "are exact" in text
    assert "Sampled from" in run("--rule", "continuous").out


def test_sampled_json_gives_its_error(run):
    made = json.loads(run("--rule", "continuous", "--format", "json").out)
    assert not made["exact"] and 0 < made["error"]["expected"] < 0.01


def test_a_long_voyage_still_fits_a_page(run):
    text = run("--speed", "0.2 nm/day").out
    assert "578 days" in text and len(text.splitlines()) < 90


def test_rolls_and_seeds_are_ignored(run):
    rolled = run("--rolls", "99", "--seed", "-4")
    assert rolled.out == run().out and "--rolls changes nothing" in rolled.err


def test_the_suffix_chooses_the_format(run, tmp_path):
    run("-o", str(tmp_path / "odds.json"))
    assert json.loads((tmp_path / "odds.json").read_text())["days"] == 15
    assert "writes no “.pdf” files" in run("-o", str(tmp_path / "odds.pdf"), code=1).err
