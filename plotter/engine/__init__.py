"""Pure functions from a campaign to tracks, logs, odds and courses."""
