"""EDZ Plotter: encounters along a voyage, for game masters."""
