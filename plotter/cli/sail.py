"""`plotter sail`: roll a voyage and write its log."""

import argparse

from plotter.cli.logs import add_log_options, log_format, write_log
from plotter.cli.options import add_voyage_options, campaign_from


def configure(parser: argparse.ArgumentParser) -> None:
    add_voyage_options(parser)
    add_log_options(parser, "text")


def run(args: argparse.Namespace) -> None:
    write_log(args, log_format(args), campaign_from(args))
