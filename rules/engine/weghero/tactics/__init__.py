"""WEG HERO in the forecast."""
