"""Exact odds. The dice are counted here; what they come to is asked of `combat.chart`."""
