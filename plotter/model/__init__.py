"""Frozen data. No geometry, files or Qt."""
