"""`plotter sail`: roll a voyage and write its log."""

import argparse
import re
import sys
from pathlib import Path

from plotter.cli.options import add_voyage_options, campaign_from
from plotter.engine.sailing import sail
from plotter.formats.logs.kinds import LOG_FORMATS, LogFormat, format_for
from plotter.model.campaign import Report
from plotter.model.errors import PlotterError
from plotter.render.export import ExportOptions, export, export_to


def configure(parser: argparse.ArgumentParser) -> None:
    add_voyage_options(parser)
    group = parser.add_argument_group("the log")
    group.add_argument(
        "--format",
        type=str.lower,
        choices=LOG_FORMATS,
        help="text unless given, or taken from the suffix of -o",
    )
    group.add_argument("-o", "--output", type=Path, metavar="FILE", help="standard output unless given")
    group.add_argument(
        "--player",
        action="store_true",
        help="only what the players may know: played days, with no seed, dice or zones",
    )
    group.add_argument("--paper", type=str.lower, choices=("a4", "letter"), default="a4", help="for pdf")
    group.add_argument("--size", type=_size, default=ExportOptions().size, help="for png, such as 2400x1600")
    group.add_argument("--no-legend", action="store_true", help="for png")


def run(args: argparse.Namespace) -> None:
    log_format = _format(args)
    options = ExportOptions(args.paper, args.size, not args.no_legend)
    report = _report(args)
    if args.output:
        export_to(args.output, report, log_format.key, options)
    elif not log_format.is_text and sys.stdout.isatty():
        raise PlotterError(f"A {log_format.key.upper()} cannot be shown here. Give it a file with -o.")
    else:
        sys.stdout.buffer.write(export(report, log_format.key, options))
        sys.stdout.flush()


def _size(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"\s*(\d{1,9})\s*[x×*,]\s*(\d{1,9})\s*", text, re.IGNORECASE)
    if not match:
        raise argparse.ArgumentTypeError(f"“{text}” is not a width and a height, such as 2400x1600")
    return int(match[1]), int(match[2])


def _format(args: argparse.Namespace) -> LogFormat:
    if args.format or not args.output or not args.output.suffix:
        return LOG_FORMATS[args.format or "text"]
    if log_format := format_for(args.output):
        return log_format
    raise PlotterError(
        f"{args.output}: “{args.output.suffix}” is not the suffix of a log. "
        f"Use another, or give --format: {', '.join(LOG_FORMATS)}."
    )


def _report(args: argparse.Namespace) -> Report:
    campaign = campaign_from(args)
    voyage = campaign.current_voyage
    if voyage is None:
        raise PlotterError("There is no course to sail. Give a route, or a campaign that has a voyage.")
    log = sail(campaign, voyage)
    if not args.player:
        return Report(campaign, voyage, log)
    from plotter.engine.player_view import player_report

    if log.now_h is None:
        print("Note: none of this voyage has been played, so the players’ log is empty.", file=sys.stderr)
    return player_report(campaign, voyage, log)
