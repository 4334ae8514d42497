"""Files of zones, routes and places. `reading` gives Findings, which `laying` puts on a campaign's chart."""

MAP_SUFFIXES = (".gpx", ".kml", ".kmz", ".geojson", ".geojsonl", ".json", ".csv", ".tsv", ".txt", ".xml")
