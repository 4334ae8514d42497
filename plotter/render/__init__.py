"""Paints a chart and a log on any QPainter."""
