"""What a program written against a release relies on."""

import pytest

import plotter
from plotter.bundled import CHARTS

SAMPLE = CHARTS / "salish-sea.edz"


def test_the_public_names():
    assert {"PlotterError", "voyage_log"} <= set(plotter.__all__)


def test_a_voyages_log_by_default_and_by_name():
    log = plotter.voyage_log(str(SAMPLE))
    assert [each["day"] for each in log["encounters"]] == [3, 8, 15]
    assert plotter.voyage_log(SAMPLE, voyage="South to Port Angeles") == log


def test_the_players_know_nothing_of_an_unplayed_voyage():
    log = plotter.voyage_log(SAMPLE, for_players=True)
    assert log["encounters"] == [] and "seed" not in log


@pytest.mark.parametrize(
    ("path", "voyage", "cause"), [(SAMPLE, "North", "North"), ("none.edz", None, "none.edz")]
)
def test_bad_input_names_its_cause(path, voyage, cause):
    with pytest.raises(plotter.PlotterError, match=cause):
        plotter.voyage_log(path, voyage)
