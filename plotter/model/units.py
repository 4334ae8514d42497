from typing import Literal

Unit = Literal["nm", "mi", "km", "league"]

METRES_PER_NM = 1852.0
EARTH_RADIUS_M = 6_371_008.8
NM_PER_MILE = 1609.344 / METRES_PER_NM

# The league is the three-mile one of the game books.
NM_PER_UNIT: dict[Unit, float] = {
    "nm": 1.0,
    "mi": NM_PER_MILE,
    "km": 1000 / METRES_PER_NM,
    "league": 3 * NM_PER_MILE,
}
UNIT_LABELS: dict[Unit, str] = {"nm": "nm", "mi": "miles", "km": "km", "league": "leagues"}
SPEED_LABELS: dict[Unit, str] = {"nm": "kn", "mi": "mph", "km": "km/h", "league": "leagues/h"}
