"""The layers of the chart. Each paints one kind of thing on a Canvas."""
