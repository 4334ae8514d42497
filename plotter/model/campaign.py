from collections.abc import Mapping
from dataclasses import dataclass, field

from plotter.model.calendar import Calendar
from plotter.model.chart import Chart
from plotter.model.hexgrid import HexGrid
from plotter.model.log import Log
from plotter.model.ship import Ship
from plotter.model.table import Table
from plotter.model.units import Unit
from plotter.model.voyage import Voyage
from plotter.model.zone import OPEN_WATER_ID, Place, Zone


@dataclass(frozen=True, slots=True)
class Campaign:
    """One document. Later `zones` lie higher. `slots` holds the slots that the GM gave another table.

    With no `calendar`, dates are real ones. `ships` are the GM's own designs; each voyage has its own copy.
    `fog_nm` is how far the players' fog clears around the track: None for a fitting distance, 0 for no fog.
    """

    name: str = "Untitled"
    chart: Chart = field(default_factory=Chart)
    zones: tuple[Zone, ...] = ()
    open_water: Zone = field(default_factory=lambda: Zone(OPEN_WATER_ID, "Open water"))
    places: tuple[Place, ...] = ()
    tables: tuple[Table, ...] = ()
    slots: Mapping[str, str] = field(default_factory=dict)
    ships: tuple[Ship, ...] = ()
    voyages: tuple[Voyage, ...] = ()
    current_voyage_id: str | None = None
    hexes: HexGrid | None = None
    wind_belts: bool = False
    calendar: Calendar | None = None
    unit: Unit = "nm"
    fog_nm: float | None = None

    def zone(self, zone_id: str) -> Zone | None:
        return next((each for each in (self.open_water, *self.zones) if each.id == zone_id), None)

    def place(self, place_id: str | None) -> Place | None:
        return next((each for each in self.places if each.id == place_id), None)

    def voyage(self, voyage_id: str | None) -> Voyage | None:
        return next((each for each in self.voyages if each.id == voyage_id), None)

    def table(self, name: str) -> Table | None:
        wanted = name.strip().casefold()
        return next((each for each in self.tables if each.name.casefold() == wanted), None)

    @property
    def current_voyage(self) -> Voyage | None:
        return self.voyage(self.current_voyage_id) or next(iter(self.voyages), None)


@dataclass(frozen=True, slots=True)
class Report:
    """What a painter or an exporter is given. The players' one holds nothing that they may not know."""

    campaign: Campaign
    voyage: Voyage
    log: Log
    for_players: bool = False
