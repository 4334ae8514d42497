"""Files of zones, routes and places. `reading` gives Findings, which `laying` puts on a campaign's chart."""
