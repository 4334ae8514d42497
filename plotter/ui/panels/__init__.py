"""The panels round the chart."""
