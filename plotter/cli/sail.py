"""`plotter sail`: roll a voyage and write its log."""

import argparse
from pathlib import Path

from plotter.cli.options import add_voyage_options, campaign_from
from plotter.cli.output import add_output_options, chosen_format, note, write_output
from plotter.engine.player_view import player_report
from plotter.engine.sailing import sail
from plotter.formats.logs.kinds import LOG_FORMATS, chart_beside, format_for
from plotter.model.campaign import Report
from plotter.model.errors import PlotterError
from plotter.render.export import ExportOptions, export, export_to, parse_size

_FORMATS = ("text", *(key for key in LOG_FORMATS if key != "text"))


def configure(parser: argparse.ArgumentParser) -> None:
    add_voyage_options(parser)
    add_output_options(parser, _FORMATS)
    add = parser.add_argument_group("the log").add_argument
    add(
        "--player",
        action="store_true",
        help="only what the players may know: played days, with no seed, dice or zones",
    )
    add("--paper", type=str.lower, choices=("a4", "letter"), default="a4", help="for pdf; a4 unless set")
    add("--size", default="2400x1600", help="for png, in pixels; 2400x1600 unless set")
    add("--no-legend", action="store_true", help="for png")


def run(args: argparse.Namespace) -> None:
    key, target = _format(args), args.output
    options = ExportOptions(args.paper, parse_size(args.size), not args.no_legend)
    if target is None or str(target) == "-" or (target.exists() and not target.is_file()):
        write_output(args, export(_report(args), key, options))
        return
    if key == "md" and (chart := chart_beside(target)).resolve() in map(Path.resolve, args.sources):
        raise PlotterError(f"{chart}: the note’s chart would replace this file, which is being read.")
    export_to(target, _report(args), key, options)


def _format(args: argparse.Namespace) -> str:
    key = chosen_format(args)
    if args.format or not args.output or not args.output.suffix:
        return key
    if implied := format_for(args.output):
        return implied.key
    raise PlotterError(
        f"{args.output}: “{args.output.suffix}” is not the suffix of a log. "
        f"Use another, or give --format: {', '.join(_FORMATS)}."
    )


def _report(args: argparse.Namespace) -> Report:
    campaign = campaign_from(args)
    voyage = campaign.current_voyage
    assert voyage
    if not args.player:
        return Report(campaign, voyage, sail(campaign, voyage))
    if voyage.history is None:
        note("None of this voyage has been played, so the players’ log is empty.")
    return player_report(campaign, voyage)
