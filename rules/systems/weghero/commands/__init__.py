"""WEG HERO's own sub-commands of `weghero`."""
