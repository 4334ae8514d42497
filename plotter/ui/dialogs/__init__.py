"""Dialogs. Each is shown with open(), and none blocks in exec()."""
