"""Mouse tools: each is a small class."""
