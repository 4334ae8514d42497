"""Each module's `install(window)` adds one feature's actions, tools and panels to the window."""
