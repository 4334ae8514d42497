"""Sizes past which input is refused. Each is well above what GMs bring."""

from plotter.model.errors import PlotterError

MAX_PICTURE_PIXELS = 1_000_000_000
MAX_PICTURE_BYTES = 2_000_000_000
MAX_TEXT_BYTES = 200_000_000
MAX_UNPACKED_BYTES = 4_000_000_000
MAX_VERTICES = 2_000_000
MAX_WAYPOINTS = 250_000
MAX_DAYS = 40_000
MAX_DIE_FACES = 100
MAX_DAILY_DICE = 6
MAX_FORMULA_DICE = 1_000
MAX_FORMULA_FACES = 1_000_000
MAX_FORMULA_LENGTH = 200
MAX_FORMULA_TOTAL = 10**12
MAX_ODDS_STEPS = 500_000
MAX_TABLE_FILE_BYTES = 10_000_000
MAX_TABLE_FILE_LINES = 50_000
MAX_TABLE_LINE = 50_000
MAX_TABLE_COLUMNS = 200
MAX_TABLES = 2_000
MAX_TABLE_ROWS = 10_000
MAX_TABLE_ROLLS = 200
MAX_TABLE_NESTING = 10
MAX_FILE_NESTING = 100


def check_limit(count: float, limit: int, what: str) -> None:
    if count > limit:
        raise PlotterError(f"Too many {what}: {count:,.0f}. The limit is {limit:,}.")
