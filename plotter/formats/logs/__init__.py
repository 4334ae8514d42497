"""A voyage's log as a file: one module a format, each given only a Report."""
